#let ships = json(bytes(sys.inputs.data))
#set page(paper: "a4", margin: 12mm, footer: text(7pt, fill: luma(90))[An unofficial ship sheet, made with Hexfleet.])
#set text(size: 8.5pt)
#set par(leading: 3pt, spacing: 5pt)

#let square(mark: none) = box(width: 11pt, height: 11pt, stroke: 0.5pt, baseline: 2.5pt, align(center + horizon, text(7pt, mark)))
#let squares(count) = range(count).map(n => square() + if calc.rem(n + 1, 5) == 0 { h(3pt, weak: true) } + sym.zws).join()
#let panel(name, body) = block(width: 100%, stroke: 0.6pt, radius: 3pt, inset: 5pt, breakable: false)[
  #text(weight: "bold", upper(name))

  #body
]
#let chart(rows, size: 7pt) = {
  set text(size)
  let width = calc.max(..rows.map(row => row.len()))
  table(
    columns: width, align: center + horizon, inset: 2.4pt, stroke: 0.3pt,
    fill: (x, y) => if x == 0 or y == 0 { luma(228) },
    ..rows.map(row => row + ("",) * (width - row.len())).flatten()
  )
}

#for (number, ship) in ships.enumerate() {
  if number > 0 { pagebreak() }
  text(20pt, weight: "bold", ship.name)
  h(8pt)
  text(11pt, (ship.faction, ship.role).filter(part => part != "").join(", "))
  parbreak()
  ship.facts.map(fact => box[#fact.at(0): *#fact.at(1)*]).join(h(10pt))
  parbreak()
  if ship.notes != "" { emph(ship.notes); parbreak() }

  if ship.shields.len() == 6 {
    let shield(n) = panel("Shield #" + str(n) + " (" + str(ship.shields.at(n - 1)) + ")", squares(ship.shields.at(n - 1)))
    grid(columns: (1fr, 1fr, 1fr), gutter: 4pt, ..(6, 1, 2, 5, 4, 3).map(shield))
  }
  if ship.toughness > 0 { panel("Damage", squares(ship.toughness)) }

  let rows(items) = grid(columns: (auto, 1fr), column-gutter: 5pt, row-gutter: 2.5pt, align: horizon, ..items.flatten())
  let panels = ship.groups.map(group => panel(group.heading, rows(group.boxes.map(b => (b.label, squares(b.count))))))
  if ship.tracks.len() > 0 {
    panels.push(panel("Tracks", rows(ship.tracks.map(t => (t.label, t.values.map(v => square(mark: str(v))).join())))))
  }
  panels.push(panel("Turn mode", chart((range(1, ship.turnModes.len() + 1).map(str), ship.turnModes))))
  grid(columns: (1fr, 1fr), gutter: 4pt, ..panels)
  if ship.weapons.len() > 0 {
    panel("Weapons", grid(columns: (1fr,) * 4, row-gutter: 3pt, ..ship.weapons.map(w => [#square() #w.label (#w.arc)])))
  }
  ship.charts.map(c => box(inset: (right: 6pt, bottom: 4pt), [*#c.name* #chart(c.rows)])).join(" ")
  for rule in ship.rules { block(text(7.5pt)[*#rule.name* (invented). #rule.text]) }
  if ship.class == "ship" {
    block(breakable: false)[*Damage allocation* (a starred entry works once in a volley) #chart(ship.allocation, size: 6pt)]
  }
}
