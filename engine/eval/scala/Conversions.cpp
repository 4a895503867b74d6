#include "engine/eval/scala/Conversions.h"

#include "engine/eval/scala/Invocation.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace stagelight {
namespace {

/// The JVM's conversion saturates, and takes NaN to zero.
template <class Whole>
Whole wholePart(const Value &number) {
    if (number.isInteger()) {
        return static_cast<Whole>(number.asInteger());
    }
    using Limits = std::numeric_limits<Whole>;
    const double real = number.asReal();
    if (std::isnan(real)) {
        return 0;
    }
    return real >= static_cast<double>(Limits::max())   ? Limits::max()
           : real <= static_cast<double>(Limits::min()) ? Limits::min()
                                                        : static_cast<Whole>(real);
}

} // namespace

std::optional<Kind> numericKind(std::string_view typeName) {
    using Named = std::pair<std::string_view, Kind>;
    for (const auto &[name, kind] :
         {Named{"Int", Kind::Int32}, Named{"Double", Kind::Float}, Named{"Long", Kind::Int},
          Named{"Float", Kind::Float32}, Named{"Char", Kind::Char}, Named{"Short", Kind::Int32},
          Named{"Byte", Kind::Int32}}) {
        if (name == typeName) {
            return kind;
        }
    }
    return std::nullopt;
}

Value castNumber(const Value &number, Kind kind) {
    switch (kind) {
    case Kind::Char: return Value::character(static_cast<char16_t>(wholePart<std::int32_t>(number)));
    case Kind::Int32: return Value::int32(wholePart<std::int32_t>(number));
    case Kind::Int: return Value::integer(wholePart<std::int64_t>(number));
    case Kind::Float32:
        return Value::float32(number.isInteger() ? static_cast<float>(number.asInteger())
                                                 : static_cast<float>(number.asReal()));
    default: return Value::real(number.asNumber());
    }
}

Value convertDeclared(Value value, Kind kind) {
    if (value.is(kind) || value.isNone() || value.is(Kind::Other)) {
        return value;
    }
    if (widens(value.kind(), kind) || (kind == Kind::Char && value.is(Kind::Int32))) {
        return castNumber(value, kind);
    }
    const ScalaSemantics &language = runningScala();
    const std::string &required = language.typeOf(castNumber(Value::int32(0), kind)).name();
    const bool converts = numericRank(value.kind()) > 0 || value.isString();
    failToCompile(
        fmt::format("type mismatch: found {}, required {}", language.typeOf(value).name(), required),
        converts ? fmt::format("Convert it with .to{}, or change the declared type.", required) : "");
}

} // namespace stagelight
