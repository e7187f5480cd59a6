#let guides = json(bytes(sys.inputs.guides))

#set document(title: guides.map(guide => guide.title).join(", "), date: none)
#set page(paper: "a4", margin: (x: 12mm, y: 14mm), numbering: "1")
#set text(size: 9.5pt)
#set par(leading: 0.5em, spacing: 0.7em)
#show heading: set block(above: 5mm, below: 2.5mm)

// A unit of a picture is `unit` long, unless the picture would then not fit on the page.
#let picture(card, unit) = {
  let fitted = calc.min(unit, 180mm / card.width, 200mm / card.height)
  image(bytes(card.svg), format: "svg", width: card.width * fitted)
}

#let caption(card) = [#strong(card.title) #card.note]

// Pictures side by side, each over its name, in as many rows as they need.
#let shelf(cards, unit) = align(center, par(leading: 4mm, {
  for card in cards {
    box(inset: (x: 2mm), stack(spacing: 1.5mm, picture(card, unit), caption(card)))
    h(0pt, weak: true)
  }
}))

#for guide in guides {
  pagebreak(weak: true)
  text(size: 20pt, weight: "bold", guide.title)
  par(guide.note)
  heading[The pieces]
  shelf(guide.pieces, 0.75pt)
  heading[The finished puzzle]
  shelf(guide.finished, 0.8pt)
  if guide.steps.len() > 0 {
    heading[Putting it together]
    block(sticky: true, below: 3mm, guide.key)
    grid(
      columns: (1fr, 1fr, 1fr),
      stroke: 0.4pt + luma(150),
      inset: 1.3mm,
      ..guide.steps.map(card => grid.cell(breakable: false, {
        picture(card, 1pt)
        block(above: 1mm, caption(card))
      })),
    )
  }
}
