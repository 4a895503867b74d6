#include "engine/library/NumberText.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Formatting.h"
#include "engine/library/python/Integers.h"
#include "engine/value/Text.h"

#include <algorithm>

/// The templates of `str.format` and of `%`.
namespace stagelight::py {
namespace {

/// Takes what comes before the first of these characters, or all of the text.
std::string_view takeUntil(std::string_view &text, std::string_view stops) {
    const std::size_t size = std::min(text.find_first_of(stops), text.size());
    return std::exchange(text, text.substr(size)).substr(0, size);
}

bool takePrefix(std::string_view &text, std::string_view prefix) {
    const bool isThere = text.starts_with(prefix);
    text.remove_prefix(isThere ? prefix.size() : 0);
    return isThere;
}

class BraceFormatter {
public:
    BraceFormatter(Arguments arguments, const Value &mapping) : arguments(arguments), mapping(mapping) {}

    std::string fill(std::string_view pattern, int depth = 0) {
        if (depth > 1) {
            fail("ValueError", "Max string recursion exceeded");
        }
        std::string out;
        while (out += takeUntil(pattern, "{}"), !pattern.empty()) {
            const char brace = pattern.front();
            if (takePrefix(pattern, "{{") || takePrefix(pattern, "}}")) {
                out += brace;
            } else if (brace == '}' || pattern.size() == 1) {
                fail("ValueError", fmt::format("Single '{}' encountered in format string", brace),
                     "Write a brace twice to print it.");
            } else {
                checkAllocation(static_cast<double>(out.append(field(takeField(pattern), depth)).size()));
            }
        }
        return out;
    }

private:
    static std::string_view takeField(std::string_view &pattern) {
        int open = 0;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            open += (pattern[at] == '{') - (pattern[at] == '}');
            if (open == 0) {
                return std::exchange(pattern, pattern.substr(at + 1)).substr(1, at - 1);
            }
        }
        fail("ValueError", "expected '}' before end of string");
    }

    Value argument(std::string_view name) {
        if (const std::optional<std::int64_t> number = parseInt64(name); number || name.empty()) {
            (number ? isNumbered : isCounted) = true;
            if (isNumbered && isCounted) {
                fail("ValueError",
                     number ? "cannot switch from automatic field numbering to manual field specification"
                            : "cannot switch from manual field specification to automatic field numbering");
            }
            const std::size_t index = number ? *number : counted++;
            if (index >= arguments.positional.size()) {
                fail("IndexError",
                     fmt::format("Replacement index {} out of range for positional args tuple", index),
                     "There are more {} fields than values. To spread a tuple over them, write "
                     "format(*values).");
            }
            return arguments.positional[index];
        }
        for (const Keyword &keyword : arguments.keywords) {
            if (keyword.name.asString() == name) {
                return keyword.value;
            }
        }
        if (!mapping.isBound()) {
            failOnKey(Value::string(name),
                      fmt::format("Pass it by name, format({}=...), or use an f-string.", name));
        }
        return getItem(mapping, Value::string(name));
    }

    std::string field(std::string_view text, int depth) {
        Value value = argument(takeUntil(text, ".[!:"));
        while (text.starts_with('.') || text.starts_with('[')) {
            if (takePrefix(text, ".")) {
                value = attributeOf(value, takeUntil(text, ".[!:"));
                continue;
            }
            const std::string_view key = takeUntil(text, "]").substr(1);
            if (!takePrefix(text, "]")) {
                fail("ValueError", "expected '}' before end of string");
            }
            const std::optional<std::int64_t> index = key.starts_with('-') ? std::nullopt : parseInt64(key);
            value = getItem(value, index ? Value::integer(*index) : Value::string(key));
        }
        const std::string_view conversion = takeUntil(text, ":");
        if (!conversion.empty() && !isAmong(conversion, "!r !s !a")) {
            fail("ValueError", fmt::format("Unknown conversion specifier {}",
                                           conversion.substr(conversion.starts_with('!') ? 1 : 0)));
        }
        takePrefix(text, ":");
        return formatValue(value, conversion.empty() ? '\0' : conversion.back(),
                           text.empty() ? "" : fill(text, depth + 1));
    }

    Arguments arguments;
    const Value &mapping;
    std::size_t counted = 0;
    bool isCounted = false;
    bool isNumbered = false;
};

class PercentFormatter {
public:
    PercentFormatter(std::string_view pattern, const Value &values)
        : pattern(pattern), rest(pattern), values(values),
          unused(values.is(Kind::Tuple) ? itemsOf(values) : std::span(&values, 1)) {}

    std::string fill() {
        std::string out;
        while (out += takeUntil(rest, "%"), takePrefix(rest, "%")) {
            checkAllocation(static_cast<double>(out.append(takePrefix(rest, "%") ? "%" : field()).size()));
        }
        if (!unused.empty() && !isMapping()) {
            fail("TypeError", "not all arguments converted during string formatting",
                 pattern.find('%') == std::string_view::npos
                     ? "The left side is text. For a remainder, convert it with int(...) first."
                     : "There are more values than % fields. To print a tuple whole, write % (pair,).");
        }
        return out;
    }

private:
    bool isMapping() const {
        return values.is(Kind::Dict) || isList(values) ||
               (values.is(Kind::Other) && findSpecial(values, "__getitem__"));
    }

    const Value &nextValue() {
        if (unused.empty()) {
            fail("TypeError", "not enough arguments for format string",
                 "Put several values in parentheses: '%s %s' % (a, b).");
        }
        return std::exchange(unused, unused.subspan(1)).front();
    }

    int number(int otherwise) {
        constexpr std::int64_t largest = 99'999'999;
        return takePrefix(rest, "*") ? static_cast<int>(std::clamp(toIndex(nextValue()), -largest, largest))
                                     : takeFormatNumber(rest, otherwise);
    }

    std::string field() {
        Value named;
        if (takePrefix(rest, "(")) {
            if (!isMapping()) {
                fail("TypeError", "format requires a mapping");
            }
            named = getItem(values, Value::string(takeUntil(rest, ")")));
            takePrefix(rest, ")");
        }
        const std::string_view flags = rest.substr(0, rest.find_first_not_of("-+ #0"));
        const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
        rest.remove_prefix(flags.size());
        const int width = number(0);
        FormatSpec spec{.align = has('-') || width < 0 ? '<' : '>',
                        .sign = has('+')   ? '+'
                                : has(' ') ? ' '
                                           : '-',
                        .isAlternate = has('#'),
                        .width = std::abs(width)};
        spec.precision = takePrefix(rest, ".") ? std::max(number(0), 0) : -1;
        rest.remove_prefix(rest.find_first_of("hlL") == 0 ? 1 : 0);
        if (rest.empty()) {
            fail("ValueError", "incomplete format", "Write %% for a percent sign.");
        }
        const Value value = named.isBound() ? named : nextValue();
        const char32_t code = takeCodePoint(rest);
        spec.type = code < 0x80 ? static_cast<char>(code) : '?';
        if (spec.type == 's' || spec.type == 'r' || spec.type == 'a' ||
            (spec.type == 'c' && value.isString())) {
            return formatText(convertToText(value, spec.type == 'c' ? 's' : spec.type), spec);
        }
        if (has('0') && spec.align == '>') {
            spec.fill = "0";
            spec.align = '=';
        }
        return numberField(value, spec, code);
    }

    std::string numberField(const Value &value, const FormatSpec &spec, std::uint32_t code) const {
        const auto isType = [&](std::string_view types) {
            return types.find(spec.type) != std::string_view::npos;
        };
        if (isType("eEfFgG")) {
            return formatFloat(toDouble(value), spec);
        }
        if (!isType("diuoxXc")) {
            fail("ValueError",
                 fmt::format("unsupported format character '{}' ({:#x}) at index {}", spec.type, code,
                             countCodePoints(pattern) - countCodePoints(rest) - 1),
                 "Write %% for a percent sign.");
        }
        if (isType("diu") ? !isNumeric(value) : !isInt(value)) {
            fail("TypeError",
                 fmt::format("%{} format: {} is required, not {}", spec.type,
                             isType("diu") ? "a real number" : "an integer", shownTypeName(value)),
                 "%s prints anything.");
        }
        return formatInteger(value.isReal() ? integerFromDouble(value.asReal()) : value, spec);
    }

    std::string_view pattern;
    std::string_view rest;
    const Value &values;
    std::span<const Value> unused;
};

} // namespace

std::string braceFormat(std::string_view pattern, Arguments arguments, const Value &mapping) {
    return BraceFormatter(arguments, mapping).fill(pattern);
}

std::string percentFormat(std::string_view pattern, const Value &values) {
    return PercentFormatter(pattern, values).fill();
}

} // namespace stagelight::py
