// Finding an entry by its name, however it is spaced. rules/engine/search.py does the same.
const Search = (() => {
  const PLAIN = { "´": "", "ʼ": "", ł: "l", ø: "o", đ: "d", ß: "ss", ς: "σ" };
  const plain = (text) =>
    text
      .toLowerCase()
      .replace(/[´ʼłøđßς]/g, (letter) => PLAIN[letter])
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{Mn}'’‘`]/gu, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];

  // Whether whole words of one phrase, in their order, spell it. The last may be cut short.
  const spelt = (word, among) =>
    among.split(",").some((phrase) => {
      const rests = new Set([word]);
      return phrase.split(" ").some((own) =>
        [...rests].some((rest) => {
          if (rest.startsWith(own)) rests.add(rest.slice(own.length));
          return own.startsWith(rest);
        }),
      );
    });

  // Tests keywords for every word of the query, or else for all of it run together.
  function finder(query) {
    const words = [];
    for (const word of plain(query)) {
      if (/^\p{L}$/u.test(words.at(-1) ?? "")) words[words.length - 1] += word;
      else words.push(word);
    }
    return (among) => words.every((word) => among.includes(word) || spelt(word, among)) || spelt(words.join(""), among);
  }

  return { finder, keywords: (text) => plain(text).join(" ") };
})();
