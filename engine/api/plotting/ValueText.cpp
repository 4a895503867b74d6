// The text of single values, and of arrays and indexes.

#include "engine/api/plotting/Printing.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/modules/DateTimes.h"
#include "engine/value/Text.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace stagelight::plotting {
namespace {

using Texts = std::vector<std::string>;

/// Takes as many zeros off each as all can spare, leaving a digit after the point.
void trimZeros(Texts &numbers) {
    std::size_t spare = SIZE_MAX;
    for (const std::string &text : numbers) {
        if (const std::size_t point = text.find('.'); point != std::string::npos) {
            spare = std::min(spare, text.size() - 1 - std::max(point + 1, text.find_last_not_of('0')));
        }
    }
    for (std::string &text : numbers) {
        text.resize(text.size() - (text.find('.') == std::string::npos ? 0 : spare));
    }
}

Texts formatReals(const Vector &vector, const PrintOptions &options, bool hasSignRoom) {
    const std::vector<double> numbers = vector.numbers();
    const auto formatted = [&](char type) {
        Texts texts;
        for (const double number : numbers) {
            texts.push_back(std::isnan(number) ? "NaN"
                            : !options.floatFormat.isNone()
                                ? py::str(callWith(options.floatFormat, Value::real(number)))
                                : fmt::format(fmt::runtime(fmt::format("{{:{}.{}{}}}", hasSignRoom ? " " : "",
                                                                       options.precision, type)),
                                              number));
        }
        return texts;
    };
    Texts fixed = formatted('f');
    if (!options.floatFormat.isNone()) {
        return fixed;
    }
    trimZeros(fixed);
    const bool hasLarge = std::ranges::any_of(numbers, [](double each) { return std::abs(each) > 1e6; });
    const bool hasSmall = std::ranges::any_of(
        numbers, [&](double each) { return each != 0 && std::abs(each) < std::pow(10, -options.precision); });
    return hasSmall || (hasLarge && std::cmp_greater(widestText(fixed), options.precision + 6))
               ? formatted('e')
               : fixed;
}

/// They all show as much of the time of day as any of them needs.
Texts formatTimestamps(const Vector &vector) {
    const auto allDivideBy = [&](std::int64_t micros) {
        return std::ranges::all_of(vector.present(), [&](const Value &value) {
            return value.as<py::Temporal>().micros % micros == 0;
        });
    };
    const std::size_t length = allDivideBy(86'400'000'000) ? 10
                               : allDivideBy(1'000'000)    ? 19
                               : allDivideBy(1000)         ? 23
                                                           : 26;
    Texts texts;
    for (const Value &value : vector.values) {
        texts.push_back(isMissing(value) ? "NaT" : (py::str(value) + ".000000").substr(0, length));
    }
    return texts;
}

std::string formatObject(const Value &value, const PrintOptions &options, bool hasSignRoom) {
    if (!value.isReal() || isMissing(value)) {
        return (hasSignRoom ? " " : "") + (value.isReal() ? "NaN" : plainText(value));
    }
    if (!options.floatFormat.isNone()) {
        return py::str(callWith(options.floatFormat, value));
    }
    Texts one{fmt::format("{: .{}f}", value.asReal(), options.precision)};
    trimZeros(one);
    return one[0];
}

void padLeft(Texts &texts) {
    const std::size_t width = widestText(texts);
    for (std::string &text : texts) {
        text.insert(0, width - countCodePoints(text), ' ');
    }
}

/// The fewest digits that tell them apart, up to eight, with the points in line.
Texts formatArrayReals(const std::vector<double> &numbers) {
    double least = INFINITY;
    double greatest = 0;
    Texts texts;
    std::size_t decimals = 0;
    for (const double number : numbers) {
        std::string &text = texts.emplace_back(fmt::format("{:.8f}", number));
        if (std::isfinite(number)) {
            text.erase(text.find_last_not_of('0') + 1);
            decimals = std::max(decimals, text.size() - text.find('.'));
            least = number == 0 ? least : std::min(least, std::abs(number));
            greatest = std::max(greatest, std::abs(number));
        }
    }
    if (greatest >= 1e8 || least < 1e-4 || greatest / least > 1000) {
        unsupported("printing an array in scientific notation", "Print its tolist() instead.");
    }
    for (std::string &text : texts) {
        text.append(text.find('.') == std::string::npos ? 0 : decimals - (text.size() - text.find('.')), ' ');
    }
    return texts;
}

/// Adds items to `text`, starting a new line where one would pass `width`.
void appendWrapped(std::string &text, const Texts &items, std::string_view separator, std::size_t width,
                   std::size_t lastWidth) {
    const std::size_t indent = text.size();
    for (std::size_t at = 0, used = indent; at < items.size(); ++at) {
        const bool isLast = at + 1 == items.size();
        if (at > 0 && used + countCodePoints(items[at]) > (isLast ? lastWidth : width)) {
            text.erase(text.find_last_not_of(' ') + 1);
            text += '\n' + std::string(used = indent, ' ');
        }
        text += items[at] + std::string(isLast ? "" : separator);
        used += countCodePoints(items[at]) + separator.size();
    }
}

} // namespace

std::size_t widestText(const Texts &texts) {
    std::size_t longest = 0;
    for (const std::string &text : texts) {
        longest = std::max(longest, countCodePoints(text));
    }
    return longest;
}

PrintOptions &PrintOptions::current() {
    return Runtime::current().state<PrintOptions>();
}

PrintOptions PrintOptions::unlimited() {
    PrintOptions options = current();
    options.maxRows = options.maxColumns = options.maxColumnWidth = options.width = std::nullopt;
    return options;
}

void PrintOptions::set(std::string_view name, const Value &value) {
    name.remove_prefix(name.starts_with("display.") ? name.find('.') + 1 : 0);
    const auto limit = [&]() -> std::optional<std::size_t> {
        if (!value.isNone() && py::toIndex(value) < 0) {
            fail("ValueError", "Value must be a nonnegative integer or None");
        }
        return value.isNone() ? std::nullopt : std::optional<std::size_t>(py::toIndex(value));
    };
    const std::map<std::string_view, std::optional<std::size_t> *> limits{{"max_rows", &maxRows},
                                                                          {"min_rows", &minRows},
                                                                          {"max_columns", &maxColumns},
                                                                          {"max_colwidth", &maxColumnWidth}};
    if (limits.contains(name) && (name == "max_columns" || limit() != 0)) {
        *limits.at(name) = limit();
    } else if (name == "width") {
        width = limit().value_or(80);
    } else if (name == "precision") {
        precision = static_cast<int>(std::min<std::size_t>(limit().value_or(6), 100));
    } else if (name == "float_format") {
        floatFormat = value;
    } else {
        unsupported(fmt::format("the pandas option '{}' set to {}", name, py::repr(value)));
    }
}

std::string plainText(const Value &value) {
    if (!isSequence(value) && !value.tryAs<VectorObject>()) {
        std::string text = py::str(value);
        for (const auto &[character, escape] : {std::pair("\t", "\\t"), {"\n", "\\n"}, {"\r", "\\r"}}) {
            boost::replace_all(text, character, escape);
        }
        return text;
    }
    constexpr std::size_t mostItems = 100;
    const NestingGuard guard;
    const std::vector<Value> items = py::collect(value);
    Texts texts(std::min(items.size(), mostItems));
    std::transform(items.begin(), items.begin() + std::ssize(texts), texts.begin(), plainText);
    const bool isTuple = value.is(Kind::Tuple);
    return fmt::format("{}{}{}{}", isTuple ? '(' : '[', fmt::join(texts, ", "),
                       items.size() > mostItems       ? ", ..."
                       : isTuple && items.size() == 1 ? ","
                                                      : "",
                       isTuple ? ')' : ']');
}

Texts formatValues(const Vector &vector, const PrintOptions &options, bool hasSignRoom) {
    if (vector.isReal()) {
        return formatReals(vector, options, hasSignRoom);
    }
    if (vector.dtype == Dtype::Timestamp) {
        return formatTimestamps(vector);
    }
    Texts texts;
    for (const Value &value : vector.values) {
        texts.push_back(
            formatObject(value, options, hasSignRoom && (!vector.isWhole() || value.asInteger() >= 0)));
    }
    return texts;
}

Texts formatLabels(const Vector &labels, const PrintOptions &options) {
    Texts texts = formatValues(labels, options, !labels.isRange);
    if (labels.isNumeric()) {
        const std::size_t width = widestText(texts);
        for (std::string &text : texts) {
            text.resize(width, ' ');
        }
    }
    while (!texts.empty() &&
           std::ranges::all_of(texts, [](const std::string &text) { return text.starts_with(' '); })) {
        for (std::string &text : texts) {
            text.erase(0, 1);
        }
    }
    return texts;
}

std::string indexText(const Vector &labels) {
    constexpr std::size_t lineWidth = 80;
    constexpr std::size_t mostShown = 100;
    const std::string name = labels.name.isNone() ? "" : ", name=" + py::repr(labels.name);
    if (labels.isRange) {
        const std::int64_t start = labels.size() > 0 ? labels.values[0].asInteger() : 0;
        const std::int64_t step = labels.size() > 1 ? labels.values[1].asInteger() - start : 1;
        return fmt::format("RangeIndex(start={}, stop={}, step={}{})", start,
                           start + (step * std::ssize(labels.values)), step, name);
    }
    if (labels.size() > mostShown || labels.dtype == Dtype::Timestamp) {
        unsupported("printing an Index of times, or of more than 100 labels", "Print its tolist() instead.");
    }
    Texts items(labels.size());
    std::ranges::transform(labels.values, items.begin(), [](const Value &label) {
        return label.isString() ? "'" + plainText(label) + "'" : plainText(label);
    });
    const std::string oneLine = fmt::format("{}", fmt::join(items, ", "));
    if (labels.dtype != Dtype::Text && countCodePoints(oneLine) >= lineWidth) {
        padLeft(items);
    }
    std::string text = "Index([";
    appendWrapped(text, items, ", ", items.size() > 2 ? lineWidth - 2 : SIZE_MAX,
                  items.size() > 2 ? lineWidth - 3 : SIZE_MAX);
    // pandas measures all of it but "Index(", with the "]," that follows.
    const bool isLong = items.size() > 2 && countCodePoints(text) - 4 > lineWidth;
    return fmt::format("{}],{}dtype='{}'{})", text, isLong ? "\n      " : " ", labels.dtypeName(), name);
}

std::string arrayText(const Vector &array, bool isRepr) {
    constexpr std::size_t lineWidth = 75;
    if (!array.isNumeric() || array.size() > 1000 || (isRepr && array.size() == 0)) {
        unsupported("printing an array of anything but up to 1,000 numbers", "Print its tolist() instead.");
    }
    Texts items(array.size());
    std::ranges::transform(array.values, items.begin(), [](const Value &value) {
        return value.is(Kind::Bool) ? fmt::format("{:>5}", py::str(value)) : py::str(value);
    });
    if (array.isReal()) {
        items = formatArrayReals(array.numbers());
    }
    padLeft(items);
    std::string text = isRepr ? "array([" : "[";
    const std::size_t room = lineWidth - (isRepr ? 2 : 1);
    appendWrapped(text, items, isRepr ? ", " : " ", room, room);
    const bool isUsual = py::isAmong(array.dtypeName(), "bool int64 float64");
    return text + (!isRepr ? "]" : isUsual ? "])" : fmt::format("], dtype={})", array.dtypeName()));
}

} // namespace stagelight::plotting
