#let data = json(bytes(sys.inputs.data))
#set page(paper: "a4", margin: 14mm, footer: text(7pt)[Hexfleet is unofficial. This design and its points are not from the published game.])
#set text(9.5pt)

#for (n, ship) in data.enumerate() {
  if n > 0 { pagebreak() }
  text(18pt, weight: "bold", ship.name)
  h(1fr)
  text(13pt)[#ship.points points]
  linebreak()
  ship.heading
  line(length: 100%)
  grid(columns: (auto, 1fr), gutter: 6pt, ..ship.facts.map(((name, value)) => (strong(name), value)).flatten())
  if ship.weapons.len() > 0 {
    table(
      columns: (2fr, 1fr, 1fr, 3fr),
      stroke: 0.4pt,
      strong[Weapon], strong[Range], strong[Damage], strong[Loads and criticals],
      ..ship.weapons.map(row => (..row, "")).flatten(),
    )
  }
  [*Hull: #ship.hull boxes.* Each row starts at the percentage shown.]
  for tenth in range(10) {
    let count = calc.ceil(ship.hull * (tenth + 1) / 10) - calc.ceil(ship.hull * tenth / 10)
    block(spacing: 4pt, grid(
      columns: (11mm, 1fr),
      [#(10 * tenth)%],
      par(leading: 2pt, range(count).map(_ => box(width: 3.6mm, height: 3.6mm, stroke: 0.4pt)).join(h(1.5pt, weak: true) + sym.zws)),
    ))
  }
  table(columns: (3fr, 1fr), stroke: 0.4pt, strong[Critical hit], strong[Repair tries], ..range(12).map(_ => v(8pt)))
}
