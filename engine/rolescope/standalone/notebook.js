// The notebook's explorer. Python keeps the selection; `_rows` carries it both ways.

export default {
  render({ model, el }) {
    el.style = "color: var(--jp-ui-font-color1, inherit); font-family: var(--jp-ui-font-family, sans-serif)"
    const linked = new Linked(el, model.get("_charts"), "500px", rows => {
      model.set("_rows", rows)
      model.save_changes()
    })
    const status = element("p", el, { role: "status" })
    const update = () => {
      linked.select(model.get("_rows"))
      status.textContent = model.get("_status")
    }
    const events = ["change:_rows", "change:_status"] // One a call: marimo does not split them.
    for (const event of events) model.on(event, update)
    update()
    return () => events.forEach(event => model.off(event, update))
  },
}
