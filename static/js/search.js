// The words of a search, without case, accents or apostrophes, as rules.engine.text.fold has them.
const searchWords = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’‘`]/gu, "").split(/[^\p{L}\p{N}]+/u);
