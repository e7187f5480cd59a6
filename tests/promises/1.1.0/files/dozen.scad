include <puzzlecad.scad>

// puzzleproof names: ["Love's Dozen", "1", "2", "3", "4", "5", "6"]
$burr_scale = 10;
$burr_inset = 0.1;
$burr_bevel = 0;
$auto_layout = true;

burr_plate([
    ["xx..xx|xxxxxx", "x....x|xx...x"],
    ["xx.xxx|xxxxxx", "x....x|x....x"],
    ["xxx.xx|xxxxxx", "x....x|x..x.x"],
    ["xx..xx|xxxxxx", "x....x|x.x..x"],
    ["xxxxxx|xxxxxx", "x...xx|x.x.xx"],
    ["xx..xx|xxxxxx", "x....x|x..x.x"],
]);
