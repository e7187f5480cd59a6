// With no `pages`, this only measures the words. With them, it puts each figure in its place.
#let booklet = json(bytes(sys.inputs.booklet))
#let px = 0.75pt

#set document(title: booklet.title, date: none)
#set page(margin: (x: booklet.margins.at(0) * px, y: booklet.margins.at(1) * px), numbering: "1")
#set text(size: 9.5pt)
#set par(leading: 0.5em, spacing: 0.6em)
// A word that is wider than a column may break anywhere.
#show regex("\\S{24,}"): word => word.text.clusters().map(box).join()

#let opening(part) = block(width: booklet.widths.first() * px, inset: (bottom: 6mm), {
  text(size: 20pt, weight: "bold", part.title)
  if part.text != "" { block(above: 4mm, text(size: 10.5pt, part.text)) }
})

#let captioned(words, width, picture) = block(width: width * px, {
  par[#text(size: 11pt, strong(words.heading)) #h(0.4em) #words.note]
  block(above: 2mm, below: 2.5mm, width: 100%, align(center, picture))
  for line in words.text { par(line) }
})

#if "pages" not in booklet {
  context {
    let height(body) = measure(body).height / px
    let heights = booklet.parts.map(part => (
      heading: height(opening(part)),
      figures: part.figures.map(words => booklet.widths.map(width => height(captioned(words, width, box())))),
    ))
    [#metadata(heights) <heights>]
  }
} else {
  for (part, sheets) in booklet.parts.zip(booklet.pages) {
    for (number, sheet) in sheets.enumerate() {
      page(width: sheet.paper.at(0) * 1mm, height: sheet.paper.at(1) * 1mm, {
        if number == 0 { place(opening(part)) }
        for spot in sheet.places {
          let picture = image(bytes(spot.svg), format: "svg", width: spot.width * px)
          let figure = captioned(part.figures.at(spot.figure), spot.column, picture)
          place(dx: spot.left * px, dy: spot.top * px, figure)
        }
      })
    }
  }
}
