// The methods of Char, which java.lang.Character also has as functions.

#include "engine/library/Unicode.h"
#include "engine/library/scala/Strings.h"

namespace stagelight::scalalib {
namespace {

char32_t codeAt(const Call &call) {
    return static_cast<char32_t>(call.integer(0));
}

template <bool (*Test)(char32_t)>
Value testCharacter(Call &call) {
    return Value::boolean(Test(codeAt(call)));
}

bool isDecimalDigit(char32_t code) {
    return decimalDigitValue(code) >= 0;
}

bool isLetterOrDigit(char32_t code) {
    return isLetter(code) || isDecimalDigit(code);
}

bool isSpaceCharacter(char32_t code) {
    return generalCategory(code).starts_with('Z');
}

bool isJavaWhitespace(char32_t code) {
    const bool breaks = code != 0xA0 && code != 0x2007 && code != 0x202F;
    return (code >= '\t' && code <= '\r') || (code >= 0x1C && code <= 0x1F) ||
           (isSpaceCharacter(code) && breaks);
}

bool isControlCharacter(char32_t code) {
    return generalCategory(code) == "Cc";
}

/// A Char stays as it is where its other case has more than one.
template <Value (*Change)(const Value &)>
Value changeCase(Call &call) {
    const Value changed = Change(stringOfUnits({&call[0], 1}));
    const std::u16string units = unitsOf(changed.asString());
    return units.size() == 1 && units != u"?" ? Value::character(units.front()) : call[0];
}

Value digitValue(Call &call) {
    const char32_t letter = codeAt(call) | 0x20;
    return intOf(letter >= 'a' && letter <= 'z' ? static_cast<int>(letter - 'a') + 10
                                                : decimalDigitValue(codeAt(call)));
}

/// Each has Scala's name and Java's.
struct CharacterFunction {
    std::string_view name;
    std::string_view javaName;
    Invoke invoke;
};

constexpr auto characterFunctions = std::to_array<CharacterFunction>({
    {"isLetter", "isLetter", testCharacter<isLetter>},
    {"isLetter", "isAlphabetic", testCharacter<isLetter>},
    {"isDigit", "isDigit", testCharacter<isDecimalDigit>},
    {"isLetterOrDigit", "isLetterOrDigit", testCharacter<isLetterOrDigit>},
    {"isWhitespace", "isWhitespace", testCharacter<isJavaWhitespace>},
    {"isSpaceChar", "isSpaceChar", testCharacter<isSpaceCharacter>},
    {"isControl", "isISOControl", testCharacter<isControlCharacter>},
    {"isUpper", "isUpperCase", testCharacter<isUpperCase>},
    {"isLower", "isLowerCase", testCharacter<isLowerCase>},
    {"toUpper", "toUpperCase", changeCase<upperCased>},
    {"toLower", "toLowerCase", changeCase<lowerCased>},
    {"asDigit", "getNumericValue", digitValue},
});

} // namespace

void addCharacterMethods(Type &type) {
    for (const CharacterFunction &function : characterFunctions) {
        addMethods(type, {method(function.name, "", function.invoke)});
    }
    addMethods(type, {method("compare", "that",
                             [](Call &call) { return intOf(call.integer(0) - intArgument(call, 1)); })});
    addAliases(type.members, {{"compareTo", "compare"}, {"getNumericValue", "asDigit"}});
    type.lacking = {"isTitleCase",     "toTitleCase",    "getType",     "isSurrogate",
                    "isHighSurrogate", "isLowSurrogate", "reverseBytes"};
}

Value characterCompanion() {
    Module &companion = libraryModule("Character");
    for (const CharacterFunction &function : characterFunctions) {
        companion.addFunctions({method(function.javaName, "ch", function.invoke)});
    }
    companion.add("MinValue", Value::character(0));
    companion.add("MaxValue", Value::character(0xFFFF));
    return Value(companion);
}

} // namespace stagelight::scalalib
