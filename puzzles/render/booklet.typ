#let booklet = json(bytes(sys.inputs.booklet))
#let (page-width, tallest) = (180mm, 235mm)

#set document(title: booklet.title, date: none)
#set page(paper: "a4", margin: (x: 15mm, y: 18mm), numbering: "1")
#set text(size: 10.5pt)

// Each figure takes the narrowest share of a row in which a pixel is still `least` wide.
#let figures(entries, least, most, shares) = {
  let (rows, left) = ((), 0mm)
  for entry in entries {
    let fits(share) = entry.width * least <= page-width / share - 6mm
    let width = page-width / (shares.find(fits), 1).find(share => share != none) - 0.1mm
    let pixel = calc.min(most, (width - 6mm) / entry.width, tallest / entry.height)
    if width > left { (rows, left) = (rows + ((),), page-width) }
    left -= width
    rows.at(-1).push(block(width: width, inset: (x: 3mm), {
      set par(leading: 0.5em, spacing: 0.6em)
      par(strong(entry.heading))
      if entry.note != "" { par(text(size: 9pt, entry.note)) }
      block(above: 2mm, image(bytes(entry.svg), format: "svg", width: entry.width * pixel))
    }))
  }
  for row in rows { align(center, block(breakable: false, below: 8mm, stack(dir: ltr, ..row))) }
}

#align(center, text(size: 22pt, weight: "bold", booklet.title))
#for (kind, rules) in booklet.rules { par(text(size: 9.5pt)[#strong(kind). #rules]) }
#v(4mm)
#figures(booklet.puzzles, 0.56pt, 0.85pt, (2,))

#pagebreak()
#align(center, text(size: 16pt, weight: "bold")[Answers])
#figures(booklet.answers, 0.38pt, 0.55pt, (3, 2))
