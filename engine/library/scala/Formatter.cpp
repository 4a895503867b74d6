// java.util.Formatter, which is behind format, printf and f"". SQL's format_string uses it in a Python
// program too, where Scala's methods cannot be looked up by name.

#include "engine/library/Unicode.h"
#include "engine/library/scala/Digits.h"
#include "engine/library/scala/Strings.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace stagelight::scalalib {
namespace {

/// `%[index$][flags][width][.precision]conversion`
class Specifier {
public:
    /// Takes it off the text, which starts after the percent sign.
    explicit Specifier(std::string_view &rest) {
        const std::string_view whole = rest;
        if (const int number = takeNumber(rest); number > 0 && rest.starts_with('$')) {
            index = number;
            rest.remove_prefix(1);
        } else {
            rest = whole;
        }
        flags = rest.substr(0, rest.find_first_not_of("-#+ 0,("));
        rest.remove_prefix(flags.size());
        width = takeNumber(rest);
        if (rest.starts_with('.')) {
            rest.remove_prefix(1);
            precision = takeNumber(rest);
        }
        conversion = rest.empty() ? '%' : rest.front();
        if (rest.empty() ||
            std::string_view("sSdfeExXocCbBn%gGaAhHtT<").find(conversion) == std::string_view::npos) {
            fail("java.util.UnknownFormatConversionException",
                 fmt::format("Conversion = '{}'",
                             static_cast<unsigned char>(conversion) < 0x80 ? conversion : '?'),
                 "For a plain percent sign, write %%.");
        }
        rest.remove_prefix(1);
        written = whole.substr(0, whole.size() - rest.size());
        checkAllocation(static_cast<double>(width) + precision);
    }

    std::string format(const Value &value) const {
        const Value text = Value::string(convert(value));
        const Value cased = conversion >= 'A' && conversion <= 'Z' ? upperCased(text) : text;
        const std::string padding(std::max<std::int64_t>(width - unitCount(cased), 0), ' ');
        return has('-') ? textOf(cased) + padding : padding + textOf(cased);
    }

    std::string_view written;
    int index = 0; ///< Counted from 1, if it is given.
    char conversion = 0;

private:
    static int takeNumber(std::string_view &rest) {
        unsigned number = 0;
        rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr - rest.data());
        return static_cast<int>(std::min<unsigned>(number, INT32_MAX));
    }

    bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }

    std::string convert(const Value &value) const {
        const int kind = conversion | 0x20;
        if (kind == 'b') {
            return value.isNone() || (value.is(Kind::Bool) && !value.asBool()) ? "false" : "true";
        }
        if (kind == 's' || value.isNone()) {
            const Value text = Value::string(textOf(value));
            return textOf(precision >= 0 && precision < unitCount(text) ? unitSlice(text, 0, precision)
                                                                        : text);
        }
        const std::optional<std::string> big = bigNumberText(value);
        const bool isWhole = value.is(Kind::Int32) || value.is(Kind::Int);
        if (kind == 'd' && (isWhole || (big && scala().typeOf(value).name() == "BigInt"))) {
            const Digits number = Digits::parse(textOf(value));
            return withSign(number.isNegative, has(',') ? grouped(number.wholePart()) : number.wholePart());
        }
        if ((kind == 'x' || kind == 'o') && isWhole) {
            const std::uint64_t bits = value.is(Kind::Int) ? value.bits()[0] : value.bits()[0] & UINT32_MAX;
            return withSign(false, kind == 'x' ? fmt::format("{}{:x}", has('#') ? "0x" : "", bits)
                                               : fmt::format("{:o}", bits));
        }
        if (kind == 'c' && (value.is(Kind::Char) || value.is(Kind::Int32))) {
            return textOf(stringOfUnits({&value, 1}));
        }
        if ((kind == 'f' || kind == 'e') && (value.isReal() || big)) {
            if (!big && !std::isfinite(value.asReal())) {
                return javaDoubleText(value.asReal());
            }
            return realText(big ? Digits::parse(*big) : Digits::of(value.asReal()), kind == 'e');
        }
        if (std::string_view("dxocfe").find(static_cast<char>(kind)) == std::string_view::npos) {
            unsupported(fmt::format("the format %{}", written));
        }
        const Value boxedName = itemsOf(classNamed(scala().typeOf(value).name()))[1];
        fail("java.util.IllegalFormatConversionException",
             fmt::format("{} != {}", static_cast<char>(kind), textOf(boxedName)),
             "%d takes a whole number, %f a Double, and %s anything.");
    }

    std::string realText(Digits number, bool isScientific) const {
        const int decimals = precision < 0 ? 6 : precision;
        number.roundTo(isScientific ? decimals + 1 : number.point + decimals);
        const int exponent = isScientific ? std::exchange(number.point, 1) - 1 : 0;
        std::string text = has(',') ? grouped(number.wholePart()) : number.wholePart();
        text += decimals > 0 ? '.' + number.fraction(decimals) : "";
        return withSign(number.isNegative, isScientific ? fmt::format("{}e{:+03}", text, exponent) : text);
    }

    std::string withSign(bool isNegative, const std::string &magnitude) const {
        const std::string before = isNegative ? (has('(') ? "(" : "-") : has('+') ? "+" : has(' ') ? " " : "";
        const std::string after = isNegative && has('(') ? ")" : "";
        const std::ptrdiff_t zeros =
            has('0') ? width - std::ssize(before) - std::ssize(magnitude) - std::ssize(after) : 0;
        return before + std::string(std::max<std::ptrdiff_t>(zeros, 0), '0') + magnitude + after;
    }

    std::string_view flags;
    int width = 0;
    int precision = -1;
};

} // namespace
} // namespace stagelight::scalalib

namespace stagelight {

std::string javaFormat(std::string_view format, std::span<const Value> arguments) {
    std::string text;
    std::size_t next = 0;
    for (std::size_t percent = 0; (percent = format.find('%')) != std::string_view::npos;) {
        text += format.substr(0, percent);
        format.remove_prefix(percent + 1);
        const scalalib::Specifier specifier(format);
        if (specifier.conversion == '%' || specifier.conversion == 'n') {
            text += specifier.conversion == 'n' ? '\n' : '%';
            continue;
        }
        const std::size_t position = specifier.index > 0 ? specifier.index - 1 : next++;
        if (position >= arguments.size()) {
            fail("java.util.MissingFormatArgumentException",
                 fmt::format("Format specifier '%{}'", specifier.written),
                 "Give one value for each % in the format.");
        }
        text += specifier.format(arguments[position]);
    }
    return text.append(format);
}

} // namespace stagelight
