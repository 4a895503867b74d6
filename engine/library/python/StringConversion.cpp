#include "engine/library/Unicode.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Strings.h"
#include "engine/value/python/PythonText.h"

#include <algorithm>

/// The methods of `str` that test, pad, translate and change case.
namespace stagelight::py {
namespace {

bool isDecimalCharacter(char32_t character) {
    return character < 0x80 ? character - U'0' < 10 : generalCategory(character) == "Nd";
}

/// Also raised, lowered and circled digits, whose compatibility form has just one.
bool isDigitCharacter(char32_t character) {
    if (character < 0x80 || generalCategory(character) != "No") {
        return isDecimalCharacter(character);
    }
    const std::string plain = normalized(characterText(character), TextForm::CompatibleDecomposed);
    return std::ranges::count_if(plain, [](char byte) { return byte >= '0' && byte <= '9'; }) == 1 &&
           isAscii(plain);
}

bool isNumericCharacter(char32_t character) {
    constexpr std::u32string_view numerals = U"零一二三四五六七八九十百千万萬億";
    return character < 0x80 ? isDecimalCharacter(character)
                            : generalCategory(character).front() == 'N' ||
                                  numerals.find(character) != std::u32string_view::npos;
}

bool isAlphanumeric(char32_t character) {
    return isLetter(character) || isNumericCharacter(character);
}

bool isNameCharacter(char32_t character) {
    return character == '_' || isLetter(character) || isDecimalCharacter(character) ||
           generalCategory(character).front() == 'M';
}

bool allCharacters(std::string_view text, bool (*test)(char32_t)) {
    while (!text.empty()) {
        if (!test(takeCodePoint(text))) {
            return false;
        }
    }
    return true;
}

template <bool (*Test)(char32_t)>
Value classMethod(Call &call) {
    return Value::boolean(!call.text(0).empty() && allCharacters(call.text(0), Test));
}

/// Whether it has cased letters, and each is a capital just where `wantsCapital(isAfterLetter)`.
Value hasCase(std::string_view text, bool (*wantsCapital)(bool)) {
    bool isAfterLetter = false;
    bool hasLetters = false;
    while (!text.empty()) {
        const char32_t character = takeCodePoint(text);
        if (isCased(character) && isLowerCase(character) == wantsCapital(isAfterLetter)) {
            return Value::boolean(false);
        }
        hasLetters |= isAfterLetter = isCased(character);
    }
    return Value::boolean(hasLetters);
}

void appendCapitalized(std::string &out, std::string_view word) {
    if (word.empty()) {
        return;
    }
    // Lowering the whole word tells a final sigma from another.
    const Value lower = lowerCased(Value::string(word));
    const char32_t first = takeCodePoint(word);
    appendTitleCase(out, first);
    out += lower.asString().substr(offsetOfCodePoint(lower.asString(), first == U'İ' ? 2 : 1));
}

Value titleMethod(Call &call) {
    std::string out;
    std::string_view word = call.text(0);
    for (std::string_view rest = word; !rest.empty();) {
        if (!isCased(takeCodePoint(rest)) || rest.empty()) {
            appendCapitalized(out, word.substr(0, word.size() - rest.size()));
            word = rest;
        }
    }
    return Value::string(out);
}

Value swapCaseMethod(Call &call) {
    std::string out;
    for (std::string_view rest = call.text(0); !rest.empty();) {
        const char32_t character = takeCodePoint(rest);
        const Value one = Value::string(characterText(character));
        const Value swapped = isUpperCase(character) ? lowerCased(one) : upperCased(one);
        out += swapped.asString();
    }
    return Value::string(out);
}

/// `leftShare(missing, width)` says how much of the padding goes in front.
Value padMethod(const Call &call, std::int64_t (*leftShare)(std::int64_t, std::int64_t)) {
    const std::string_view fill = textOr(call, 2, " ");
    if (countCodePoints(fill) != 1) {
        fail("TypeError", "The fill character must be exactly one character long");
    }
    const std::int64_t width = std::max(toIndex(call[1]), characterCount(call[0]));
    const std::int64_t missing = width - characterCount(call[0]);
    const std::int64_t left = leftShare(missing, width);
    return Value::string(repeatText(fill, left).append(call.text(0)) + repeatText(fill, missing - left));
}

Value zeroFillMethod(Call &call) {
    std::string text(call.text(0));
    const std::int64_t missing = std::max<std::int64_t>(toIndex(call[1]), 0) - characterCount(call[0]);
    return Value::string(
        text.insert(text.starts_with('-') || text.starts_with('+') ? 1 : 0, repeatText("0", missing)));
}

Value expandTabsMethod(Call &call) {
    const std::int64_t stop = indexOr(call, 1, 8);
    std::string out;
    std::int64_t column = 0;
    for (std::string_view rest = call.text(0); !rest.empty();) {
        if (const char32_t character = takeCodePoint(rest); character != '\t') {
            appendCodePoint(out, character);
            column = character == '\n' || character == '\r' ? 0 : column + 1;
        } else if (stop > 0) {
            checkAllocation(static_cast<double>(out.size()));
            out += repeatText(" ", stop - std::exchange(column, 0) % stop);
        }
    }
    return Value::string(out);
}

Value makeTranslation(Call &call) {
    const Ref<Dict> table = make<Dict>();
    const auto take = [](std::string_view &text) { return Value::integer(takeCodePoint(text)); };
    if (!call.has(1)) {
        for (const auto &[key, value] : call.object<Dict>(0, "a dict").table()) {
            std::string_view text = key.isString() ? key.asString() : "";
            if (key.isString() && countCodePoints(text) != 1) {
                fail("ValueError", "string keys in translate table must be of length 1");
            }
            table->table()[key.isString() ? take(text) : Value::integer(toIndex(key))] = value;
        }
        return table;
    }
    if (countCodePoints(call.text(0)) != countCodePoints(call.text(1))) {
        fail("ValueError", "the first two maketrans arguments must have equal length");
    }
    for (std::string_view from = call.text(0), to = call.text(1); !from.empty();) {
        table->table()[take(from)] = take(to);
    }
    for (std::string_view dropped = textOr(call, 2, ""); !dropped.empty();) {
        table->table()[take(dropped)] = Value::none();
    }
    return table;
}

Value translateMethod(Call &call) {
    const bool isPlain = call[1].is(Kind::Dict) && !call[1].as<Dict>().flavour;
    std::string out;
    for (std::string_view rest = call.text(0); !rest.empty();) {
        const Value code = Value::integer(takeCodePoint(rest));
        Value mapped = code;
        if (!isPlain) {
            raises("LookupError", [&] { mapped = getItem(call[1], code); });
        } else if (const Value *found = call[1].as<Dict>().table().find(code)) {
            mapped = *found;
        }
        if (mapped.isInteger()) {
            appendCodePoint(out, checkedCodePoint(mapped.asInteger()));
        } else if (mapped.isString()) {
            checkAllocation(static_cast<double>(out.append(mapped.asString()).size()));
        } else if (!mapped.isNone()) {
            fail("TypeError", "character mapping must return integer, None or str");
        }
    }
    return Value::string(out);
}

} // namespace

char32_t checkedCodePoint(std::int64_t code) {
    if (code < 0 || code > 0x10FFFF) {
        fail("ValueError", "chr() arg not in range(0x110000)");
    }
    if (code >= 0xD800 && code <= 0xDFFF) {
        unsupported("half of a surrogate pair in a string");
    }
    return static_cast<char32_t>(code);
}

bool isIdentifier(std::string_view text) {
    return !text.empty() && allCharacters(text, isNameCharacter) && !isDecimalCharacter(takeCodePoint(text));
}

void addConversionMethods(Type &type) {
    using Size = std::int64_t;
    addMethods(
        type,
        {
            {"lower", "", "In small letters.", "word.lower()",
             [](Call &call) { return lowerCased(call[0]); }},
            {"upper", "", "In capitals.", "", [](Call &call) { return upperCased(call[0]); }},
            {"casefold", "", "In a form for comparing without regard to case.", "",
             [](Call &call) { return Value::string(normalized(call.text(0), TextForm::CaseFolded)); }},
            {"capitalize", "", "With a capital first and small letters after it.", "",
             [](Call &call) {
                 std::string out;
                 appendCapitalized(out, call.text(0));
                 return Value::string(out);
             }},
            {"title", "", "With a capital at the start of each word.", "", titleMethod},
            {"swapcase", "", "With capitals and small letters exchanged.", "", swapCaseMethod},
            {"isalpha", "", "Whether it is letters and nothing else.", "", classMethod<isLetter>},
            {"isdigit", "", "Whether it is digits and nothing else.", "", classMethod<isDigitCharacter>},
            {"isdecimal", "", "Whether it is the digits of a whole number.", "",
             classMethod<isDecimalCharacter>},
            {"isnumeric", "", "Whether each character stands for a number.", "",
             classMethod<isNumericCharacter>},
            {"isalnum", "", "Whether it is letters and digits and nothing else.", "",
             classMethod<isAlphanumeric>},
            {"isspace", "", "Whether it is spaces, tabs and line ends and nothing else.", "",
             classMethod<isSpace>},
            {"isascii", "", "Whether every character is in ASCII.", "",
             [](Call &call) { return Value::boolean(isAscii(call[0])); }},
            {"isprintable", "", "Whether it has no control characters.", "",
             [](Call &call) { return Value::boolean(allCharacters(call.text(0), isPrintable)); }},
            {"isidentifier", "", "Whether it could be a variable's name.", "",
             [](Call &call) { return Value::boolean(isIdentifier(call.text(0))); }},
            {"islower", "", "Whether it has letters and all are small.", "",
             [](Call &call) { return hasCase(call.text(0), [](bool) { return false; }); }},
            {"isupper", "", "Whether it has letters and all are capitals.", "",
             [](Call &call) { return hasCase(call.text(0), [](bool) { return true; }); }},
            {"istitle", "", "Whether each word starts with its only capital.", "",
             [](Call &call) {
                 return hasCase(call.text(0), [](bool isAfterLetter) { return !isAfterLetter; });
             }},
            {"ljust", "width, fillchar?", "Padded on the right to a width.", "",
             [](Call &call) { return padMethod(call, [](Size, Size) { return Size{0}; }); }},
            {"rjust", "width, fillchar?", "Padded on the left to a width.", "",
             [](Call &call) { return padMethod(call, [](Size missing, Size) { return missing; }); }},
            {"center", "width, fillchar?", "Padded on both sides to a width.", "",
             [](Call &call) {
                 return padMethod(
                     call, [](Size missing, Size width) { return missing / 2 + (missing & width & 1); });
             }},
            {"zfill", "width", "Padded with zeros in front to a width.", "", zeroFillMethod},
            {"expandtabs", "tabsize?", "With spaces in place of tabs.", "", expandTabsMethod},
            staticMethod({"maketrans", "x, y?, z?", "A table for translate: x becomes y, and z is dropped.",
                          "str.maketrans('', '', string.punctuation)", makeTranslation}),
            {"translate", "table", "With characters changed or dropped by a table.", "", translateMethod},
        });
}

} // namespace stagelight::py
