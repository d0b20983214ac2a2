// Words, numbers and dates in the page's language.

let words, formats;

function useLanguage(language, given) {
  words = given;
  document.documentElement.lang = language;
  // Where the browser has a regional form of the language, such as British English, dates follow that.
  const locale = navigator.languages.find((own) => own.startsWith(`${language}-`) && !own.includes("@")) ?? language;
  const numbers = (options) => new Intl.NumberFormat(locale, options).format;
  const dates = (options) => new Intl.DateTimeFormat(locale, { timeZone: "UTC", year: "numeric", ...options }).format;
  formats = {
    count: numbers({}),
    tenths: numbers({ minimumFractionDigits: 1, maximumFractionDigits: 1 }),
    hundredths: numbers({ minimumFractionDigits: 2, maximumFractionDigits: 2 }),
    percent: numbers({ style: "percent" }),
    smallPercent: numbers({ style: "percent", minimumFractionDigits: 1 }),
    day: dates({ month: "short", day: "numeric" }),
    month: dates({ month: "short" }),
    longMonth: dates({ month: "long" }),
  };
}

/** The phrase as a list, so that a value may be an element. A `count` of one takes the singular. */
function phrase(key, values = {}) {
  const pattern = (values.count === 1 && words[`${key}_one`]) || words[key];
  return pattern.split(/\{(\w+)\}/).map((part, at) => {
    if (at % 2 === 0) return part;
    return typeof values[part] === "number" ? formats.count(values[part]) : values[part];
  });
}

const say = (key, values) => phrase(key, values).join("");

function percent(share) {
  if (share > 0 && share < 0.001) return `<${formats.smallPercent(0.001)}`;
  return share > 0 && share < 0.0995 ? formats.smallPercent(share) : formats.percent(share || 0);
}

const dayName = (day) => formats.day(day * 86_400_000);

function periodName(period, isLong = false) {
  const name = data.periods[period];
  const [year, part] = name.split("-");
  if (data.period === "day") return formats.day(new Date(name));
  if (data.period === "month") return formats[isLong ? "longMonth" : "month"](new Date(name));
  return part ? say(data.period, { year, number: Number(part.slice(1)) }) : year;
}
