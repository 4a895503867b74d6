#include "engine/eval/scala/ScalaClass.h"
#include "engine/library/scala/Collections.h"
#include "engine/library/scala/Digits.h"
#include "engine/library/scala/Strings.h"

#include <fmt/format.h>

#include <cmath>

namespace stagelight::scalalib {
namespace {

std::string realText(double number, bool isSingle) {
    if (!std::isfinite(number)) {
        return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    }
    Digits digits = Digits::of(number, isSingle);
    const bool isPlain = digits.point > -3 && digits.point <= 7;
    const int exponent = isPlain ? 0 : std::exchange(digits.point, 1) - 1;
    const int decimals = std::max(static_cast<int>(digits.digits.size()) - digits.point, 1);
    return fmt::format("{}{}.{}{}", digits.isNegative ? "-" : "", digits.wholePart(),
                       digits.fraction(decimals), isPlain ? "" : fmt::format("E{}", exponent));
}

/// Writes values as toString does, or as literals.
class Printer {
public:
    Printer(std::string &text, bool asLiteral) : text(text), asLiteral(asLiteral) {}

    void print(const Value &value) {
        if (const Value *own = overrideOf(value, "toString")) {
            print(callWith(*own, value), false);
        } else {
            printInherited(value);
        }
    }

    void printInherited(const Value &value) {
        switch (value.kind()) {
        case Kind::String:
            return asLiteral ? printQuoted(value.asString(), '"') : void(text += value.asString());
        case Kind::Char: return printCharacter(value);
        case Kind::Unbound:
        case Kind::None: text += "null"; return;
        case Kind::Unit: text += "()"; return;
        case Kind::Bool: text += value.asBool() ? "true" : "false"; return;
        case Kind::Int:
        case Kind::Int32: text += fmt::format_int(value.asInteger()).c_str(); return;
        case Kind::Float:
        case Kind::Float32: text += realText(value.asReal(), value.is(Kind::Float32)); return;
        case Kind::Type: text += value.as<Type>().name(); return;
        default: printObject(value);
        }
    }

private:
    void print(const Value &value, bool literally) { Printer(text, literally).print(value); }

    void printCharacter(const Value &character) {
        const Value string = stringOfUnits({&character, 1});
        if (asLiteral) {
            printQuoted(string.asString(), '\'');
        } else {
            text += string.asString();
        }
    }

    void printQuoted(std::string_view string, char quote) {
        constexpr std::string_view special = "\n\r\t\\";
        text += quote;
        for (const char byte : string) {
            const std::size_t index = special.find(byte);
            text += index != std::string_view::npos || byte == quote ? "\\" : "";
            text += index == std::string_view::npos ? byte : "nrt\\"[index];
        }
        text += quote;
    }

    void printItems(std::string_view name, const Value &items, std::string_view separator, bool arePairs) {
        text.append(name) += '(';
        bool isFirst = true;
        for (const Value &item : isSequence(items) ? std::vector(itemsOf(items).begin(), itemsOf(items).end())
                                                   : allItems(items)) {
            text += std::exchange(isFirst, false) ? "" : separator;
            if (arePairs) {
                print(itemsOf(item)[0]);
                text += " -> ";
            }
            print(arePairs ? itemsOf(item)[1] : item);
            checkAllocation(static_cast<double>(text.size()));
        }
        text += ')';
    }

    void printObject(const Value &value) {
        const NestingGuard guard;
        const Type &type = scala().typeOf(value);
        // Any's toString, which an object with no type would find, leads back here.
        const Value *own =
            value.is(Kind::Other) && !value.object().type() ? nullptr : type.find(Value::string("toString"));
        const auto *instance = exactly<Instance>(value);
        const Value product = productOf(value);
        if (const auto *module = value.tryAs<Module>()) {
            text += module->name;
        } else if (own && exactly<Native>(*own)) {
            print(own->as<Native>().callChecked({.positional = {&value, 1}}), false);
        } else if (const std::optional<std::string> shown = value.object().repr()) {
            text += *shown;
        } else if (value.isIdentical(scalaNone()) ||
                   (product.isBound() && instance && instance->shape()->isObject)) {
            text += type.name();
        } else if (product.isBound()) {
            printItems(value.object().type() ? type.name() : "", product, asLiteral ? ", " : ",", false);
        } else if (const CollectionType *collection = collectionTypeOf(value)) {
            printCollection(value, collection->traits);
        } else if (value.object().isCallable()) {
            text += "<function>";
        } else {
            printAddress(value);
        }
    }

    void printCollection(const Value &value, const CollectionType::Traits &traits) {
        if (traits.flavour == Flavour::Iterator) {
            text += "<iterator>";
        } else if (traits.flavour == Flavour::Array && !asLiteral) {
            printAddress(value);
            const Runtime &runtime = Runtime::current();
            if (runtime.settings.notice) {
                runtime.settings.notice(
                    runtime.at, R"(An Array prints as its address. To see its items, use mkString(", ").)");
            }
        } else if (traits.name.ends_with("View") && !asLiteral) {
            text.append(traits.name) += "(<not computed>)";
        } else {
            printItems(printedName(value), value, ", ", traits.layout == CollectionType::Layout::Map);
        }
    }

    void printAddress(const Value &value) {
        text += fmt::format("{}@{:x}", textOf(scalaMember(scalaMember(value, "getClass"), "getName")),
                            static_cast<std::uint32_t>(hashCodeOf(value)));
    }

    std::string &text;
    bool asLiteral;
};

} // namespace

void appendText(std::string &text, const Value &value) {
    Printer(text, false).print(value);
}

std::string textOf(const Value &value) {
    std::string text;
    appendText(text, value);
    return text;
}

std::string inheritedText(const Value &value) {
    std::string text;
    Printer(text, false).printInherited(value);
    return text;
}

std::string literalOf(const Value &value) {
    std::string text;
    Printer(text, true).print(value);
    return text;
}

} // namespace stagelight::scalalib

namespace stagelight {

std::string javaDoubleText(double number) {
    return scalalib::realText(number, false);
}

} // namespace stagelight
