// The report's charts and its table of nodes, which share one selection.

const PAGE = 25
const report = JSON.parse(document.getElementById("data").textContent)
const byId = id => document.getElementById(id)
const folded = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()

// A column holds its distinct `texts` in sorted order, and for each line a position in them.
const { columns, rows } = report.table
const cell = (column, line) => column.texts[column.codes[line]]
const view = { order: [...rows.keys()], shown: PAGE }
const linkedIn = (id, charts) => new Linked(byId(id), charts, "clamp(400px, 42vw, 560px)", select)
const linked = linkedIn("linked", report.linked)
const linkedGroups = report.groups && linkedIn("linked-groups", report.groups)
if (report.groups) new Chart(byId("group-ties")).show(report.groups.ties)

function selectedLines() {
  const selected = new Set(linked.rows)
  return view.order.filter(line => !selected.size || selected.has(rows[line]))
}

// A search covers all nodes. Without one, the table holds those that are selected.
function matchingLines() {
  const wanted = folded(byId("search").value.trim())
  if (!wanted) return selectedLines()
  const hits = columns.filter(column => !column.numeric).map(column => {
    column.folded ??= column.texts.map(folded)
    return [column.codes, column.folded.map(text => text.includes(wanted))]
  })
  return view.order.filter(line => hits.some(([codes, found]) => found[codes[line]]))
}

function showTable(shown = PAGE) {
  const lines = matchingLines()
  const body = byId("table").tBodies[0]
  body.replaceChildren()
  for (const line of lines.slice(0, (view.shown = shown))) {
    const row = body.insertRow()
    const name = { textContent: cell(columns[0], line), title: "Show it on the map" }
    element("button", row.insertCell(), name).onclick = () => showOnMap([rows[line]])
    for (const column of columns.slice(1)) {
      element("td", row, { textContent: cell(column, line), className: column.numeric ? "number" : "" })
    }
  }
  const part = linked.rows.length && !byId("search").value.trim() ? ", selected on the map" : ""
  byId("found").textContent = `${lines.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")} nodes${part}`
  byId("more").hidden = lines.length <= shown
}

function showSelection() {
  const count = linked.rows.length
  const lines = count ? selectedLines().slice(0, 6) : []
  const [node, role, name] = columns
  const names = lines.map(line => cell(node, line)).join(", ") + (count > lines.length ? "…" : ".")
  byId("selected").textContent =
    !count ? "Click or lasso nodes to select them; hold shift to add. Ctrl and the wheel zoom."
    : count === 1 && lines.length ? `${cell(node, lines[0])} has role ${cell(role, lines[0])}, “${cell(name, lines[0])}”.`
    : `${count.toLocaleString("en")} selected: ${names}`
  byId("clear").hidden = !count
  showTable()
}

function select(selected) {
  linked.select(selected)
  linkedGroups?.select(selected)
  showSelection()
}

function showOnMap(selected) {
  select(selected)
  byId("map").scrollIntoView()
}

for (const column of columns) {
  const heading = element("th", byId("table").tHead.rows[0], { className: column.numeric ? "number" : "" })
  element("button", heading, { textContent: column.title }).onclick = () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1
    for (const other of heading.parentNode.children) other.ariaSort = null
    heading.ariaSort = sign > 0 ? "ascending" : "descending"
    view.order.sort((a, b) => sign * (column.codes[a] - column.codes[b]))
    showTable()
  }
}
for (const button of document.querySelectorAll("[data-role]")) {
  button.onclick = () => showOnMap(rows.filter((_, line) => cell(columns[1], line) === button.dataset.role))
}
for (const holder of document.querySelectorAll("[data-figure]")) {
  const [section, place] = holder.dataset.figure.split(" ")
  new Chart(holder).show(report.figures[section][place])
}
byId("search").oninput = () => showTable()
byId("more").onclick = () => showTable(4 * view.shown)
byId("clear").onclick = () => showOnMap([])
showSelection()
