// Operates the page's own controls at random. The tests evaluate this in the page, where `$` and `$$` find elements.
(() => {
  const settle = async () => {
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while ($("#table").ariaBusy === "true" || $("#status").textContent.includes("thinking"));
  };
  const any = (selector, number) => $$(selector)[number % $$(selector).length]?.click();
  const fill = (selector, value, event) => {
    $(selector).value = value;
    $(selector).dispatchEvent(new Event(event));
  };
  const saved = () => {
    $("#open-save").click();
    $("#save").close();
    return $("#pgn").value;
  };
  const words = ["", "plain", "a } brace", "[%clk 0:01:00] timed", "♞ 😀 é", "1-0"];

  const move = (one, other) => {
    any("#play .movable", one);
    any(".target", other);
    any("#choice[open] button", one);
  };
  const type = (one) => {
    const [field, word] = [$$("#comments textarea")[one % $$("#comments textarea").length], `<é${sessionStorage.typed.length}>`];
    sessionStorage.typed += ` ${word}`;
    for (const key of ` ${word}`) fill(`#${field.id}`, field.value + key, "input");
  };
  const actions = {
    move,
    type,
    /** Types while the server has not yet answered a move or a take back. */
    async typeAhead(one, other) {
      if (other % 2) move(one, other);
      else $("#back").click();
      for (let turn = 0; turn < 20; turn++) await null;
      type(one);
    },
    async review() {
      if ($("#start-review").disabled) return;
      // Far fewer nodes than the page offers.
      $("#effort").selectedOptions[0].value = "500";
      $("#start-review").click();
      while (!$("#progress").hidden) await settle();
      $("#annotate").click();
    },
    filter: (one) => fill("#filter", ["", "mate", "team", "nobody"][one % 4], "input"),
    choose: (one) => any("#found .game", one),
    async branch(one, other) {
      await this.visit(one);
      move(other, one);
    },
    visit: (one) => (any("#moves .move", one), settle()),
    step: (one) => any("#first, #previous, #next, #last, #flip", one),
    takeBack: () => $("#back").click(),
    async resign() {
      $("#last").click();
      await settle();
      $("#resign").click();
      if ($("#resigning").open) $("#resign-done").click();
    },
    async promote(one, other) {
      any(".variation .move", one);
      await settle();
      any("#promote, #make-main", other);
    },
    async preface(one, other) {
      any(".variation > .move:first-of-type", one);
      await settle();
      if ($("#preface")) fill("#preface", words[other % words.length], "input");
    },
    delete: () => $("#delete").click(),
    mark: (one) => any("#marks button", one),
    comment: (one) => fill("#comment", words[one % words.length], "input"),
    side: (one) => fill("#side", ["white", "black", "both"][one % 3], "change"),
    tags(one, other) {
      $("#open-tags").click();
      $("#tags [name=Event]").value = words[one % words.length];
      $("#tags [name=Result]").selectedIndex = other % 4;
      $("#tags-done").click();
    },
    undo: () => $("#undo").click(),
    redo: () => $("#redo").click(),
  };

  return {
    /** Takes an action for each name and two numbers, and returns the names of those that changed the game. */
    async act(list) {
      const effective = [];
      for (const [name, ...numbers] of list) {
        const before = saved();
        await actions[name](...numbers);
        await settle();
        if ($("#notice.problem:not([hidden])")) throw new Error(`${name}: ${$("#notice-text").textContent}\n${before}`);
        if (saved() !== before) effective.push(name);
      }
      return effective;
    },
    async exhaust(button) {
      for (; !$(button).disabled; await settle()) $(button).click();
    },
    /** What Save gives for the list's game of that number, or for the lone one on the board. Null after the last. */
    async save(number) {
      if ($("#games").hidden) return number === 1 ? saved() : null;
      const row = $(`#found [aria-posinset="${number}"]`);
      if (!row) return $("#close-games").click();
      row.firstElementChild.click();
      row.scrollIntoView();
      await settle();
      return saved();
    },
  };
})()
