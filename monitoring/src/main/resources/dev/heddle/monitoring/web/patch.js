// Brings the page up to date in place, so that what stays keeps its focus and its scroll offsets.

/** Tells a node from its siblings, wherever it moves among them. */
function keyed(key, made) {
  made.dataset.key = key;
  return made;
}

function identityOf(node) {
  return `${node.nodeName} ${node.dataset?.key ?? ''}`;
}

function patch(parent, wanted) {
  const focused = document.activeElement;
  patchChildren(parent, wanted);
  // A node that has moved among its siblings has lost the focus.
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function patchChildren(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(identityOf(node))) spare.set(identityOf(node), []);
    spare.get(identityOf(node)).push(node);
  }
  const children = wanted.map(fresh => {
    const old = spare.get(identityOf(fresh))?.shift();
    if (old) patchNode(old, fresh);
    return old ?? fresh;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

function patchNode(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType === Node.TEXT_NODE) {
    old.data = fresh.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // The user decides what is open.
    if (name === 'open' || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    // The page's policy allows styles only through their properties.
    else if (name === 'style') old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  if (old.nodeName === 'INPUT' && old.value !== fresh.value) old.value = fresh.value;
  if (!('kept' in old.dataset)) patchChildren(old, [...fresh.childNodes]);
}
