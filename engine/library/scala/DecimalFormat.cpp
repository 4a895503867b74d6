// java.text.DecimalFormat, for patterns such as "#,##0.00" and "0.#%".

#include "engine/library/NumberText.h"
#include "engine/library/scala/Digits.h"
#include "engine/library/scala/Library.h"

#include <algorithm>
#include <cmath>

namespace stagelight::scalalib {
namespace {

Value formatDecimal(Call &call) {
    const std::string_view pattern = itemsOf(call[0])[0].asString();
    const std::size_t begin = pattern.find_first_of("#0,.");
    const std::size_t end = pattern.find_last_of("#0,.") + 1;
    const std::size_t point = std::min(pattern.find('.'), end);
    const std::size_t comma = pattern.rfind(',', point);
    if (begin == std::string_view::npos || pattern.find_first_of("E;'") != std::string_view::npos ||
        (comma != std::string_view::npos && point - comma != 4) || !std::isfinite(call.number(1))) {
        unsupported("this use of DecimalFormat");
    }
    const std::string_view places = pattern.substr(point, end - point).substr(point < end ? 1 : 0);
    const double number = call.number(1) * (pattern.find('%') == std::string_view::npos ? 1 : 100);
    const Digits digits = Digits::parse(fixedDigits(number, static_cast<int>(places.size())));
    std::string fraction = digits.fraction(static_cast<int>(places.size()));
    fraction.resize(std::max(fraction.find_last_not_of('0') + 1, places.find_last_of('0') + 1));
    std::string whole = digits.wholePart();
    const std::ptrdiff_t zeros = std::ranges::count(pattern.substr(0, point), '0');
    if (whole == "0" && zeros == 0 && (begin == point || places.starts_with('0')) && !fraction.empty()) {
        whole.clear();
    }
    whole.insert(0, std::max<std::ptrdiff_t>(zeros - std::ssize(whole), 0), '0');
    std::string text = digits.isNegative ? "-" : "";
    text.append(pattern.substr(0, begin)).append(comma == std::string_view::npos ? whole : grouped(whole));
    return Value::string(
        text.append(fraction.empty() ? "" : ".").append(fraction).append(pattern.substr(end)));
}

} // namespace

Value decimalFormatClass() {
    return Value(asCaseClass(
        libraryType("DecimalFormat", {method("format", "number", formatDecimal)},
                    "parse setRoundingMode setMaximumFractionDigits setMinimumFractionDigits applyPattern"),
        {"<pattern>"}));
}

} // namespace stagelight::scalalib
