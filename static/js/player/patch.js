// The swap style "patch", for fast play: each element of the text gives new contents to the one
// with its id. What stays the same is left alone, and needs no new style, layout or paint.

function patch(parent, wanted) {
  let old = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    if (old?.nodeName !== node.nodeName || old.id !== node.id) {
      parent.insertBefore(node, old);
      continue;
    }
    if (!old.isEqualNode(node)) update(old, node);
    old = old.nextSibling;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

function update(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) return (old.data = node.data);
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const name of node.getAttributeNames()) {
    const value = node.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, node);
}

htmx.registerExtension("patch", {
  handle_swap(style, _target, fragment) {
    if (style !== "patch") return false;
    for (const part of fragment.children) {
      const target = document.getElementById(part.id);
      if (target) patch(target, part);
    }
    return [];
  },
});
