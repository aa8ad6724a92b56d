// Runs in a page, and lists the text that is cut off, lies over other text, or breaks inside a word.
(width) => {
  // A longer word may fit no column of a phone, and then has to break.
  const LONGEST_WHOLE_WORD = 12;
  const SLACK = 2;
  const flaws = new Set();
  const { scrollWidth } = document.documentElement;
  if (scrollWidth > width) flaws.add(`too wide, at ${scrollWidth}px`);

  const around = (element, test) =>
    element && (test(getComputedStyle(element)) ? element : around(element.parentElement, test));
  const scrolls = (style) => /auto|scroll/.test(style.overflowY);
  const floats = (style) => scrolls(style) || /sticky|fixed|absolute/.test(style.position);
  const hasEdge = (style) =>
    style.overflowX !== "visible" ||
    style.borderLeftWidth !== "0px" ||
    style.backgroundColor !== "rgba(0, 0, 0, 0)";
  const isShortened = (style) => style.textOverflow === "ellipsis" || style.webkitLineClamp > 0;

  const range = new Range();
  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    const text = node.data.trim().slice(0, 40);
    const shown = text && element.checkVisibility({ visibilityProperty: true });
    if (!shown || element.closest(".unseen, svg, textarea, select, code")) continue;

    for (const { 0: word, index } of node.data.matchAll(/\p{L}{2,}|\d{2,}/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const tops = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
      if (tops.size > 1 && word.length <= LONGEST_WHOLE_WORD) flaws.add(`"${word}" is broken`);
    }
    if (around(element, isShortened)) continue;

    range.selectNodeContents(node);
    const frame = around(element, hasEdge);
    const edge = frame.getBoundingClientRect();
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // The box of a line is taller than its letters.
      const line = { left, right, top: top + height / 4, bottom: bottom - height / 4 };
      const over = Math.max(edge.left - left, right - edge.right);
      const under = Math.max(edge.top - line.top, line.bottom - edge.bottom);
      const canBeSeen = scrolls(getComputedStyle(frame)) || frame.matches("[data-answer] #verdict");
      if (!canBeSeen && Math.max(over, under) > SLACK) flaws.add(`"${text}" is cut off`);
      lines.push({ ...line, node, text, layer: around(element, floats) });
    }
  }

  for (const [at, one] of lines.entries()) {
    for (const other of lines.slice(at + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      const apart = one.node === other.node || one.layer !== other.layer;
      if (!apart && Math.min(across, down) > SLACK) flaws.add(`"${one.text}" is on "${other.text}"`);
    }
  }
  return [...flaws];
};
