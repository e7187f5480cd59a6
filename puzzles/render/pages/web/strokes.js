// Strokes of a mouse, a pen or a finger, with no gap however quick they are.

const STROKE_SPACING = 3;

// `begin(point, event)` may return a stroke. Its `move` gets client points that are a few pixels apart, and
// then its `end` is called, or its `cancel` if a second finger or a scroll takes over.
export function onStrokes(element, begin) {
  let stroke = null;
  let pointer;
  let last;
  const finish = (how) => {
    const finished = stroke;
    stroke = null;
    finished?.[how]?.();
  };
  const follow = ({ clientX, clientY }) => {
    const [across, down] = [clientX - last.x, clientY - last.y];
    const steps = Math.ceil(Math.hypot(across, down) / STROKE_SPACING);
    for (let step = 1; step <= steps; step += 1) {
      stroke.move({ x: last.x + (across * step) / steps, y: last.y + (down * step) / steps });
    }
    last = { x: clientX, y: clientY };
  };
  const whileStroking = (type, action) =>
    element.addEventListener(type, (event) => stroke && event.pointerId === pointer && action(event));

  element.addEventListener("pointerdown", (event) => {
    finish("cancel");
    if (event.isPrimary) {
      [pointer, last] = [event.pointerId, { x: event.clientX, y: event.clientY }];
      stroke = begin(last, event);
      if (stroke) {
        element.setPointerCapture(pointer);
      }
    }
  });
  whileStroking("pointermove", (event) => {
    // A busy browser merges moves, which would cut a corner.
    for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) {
      follow(each);
    }
  });
  whileStroking("pointerup", (event) => {
    follow(event);
    finish("end");
  });
  whileStroking("pointercancel", () => finish("cancel"));
  // Otherwise Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => stroke && event.cancelable && event.preventDefault());
}
