#include "engine/library/Unicode.h"
#include "engine/library/python/Streams.h"
#include "engine/library/python/Strings.h"
#include "engine/library/python/modules/Modules.h"

#include <algorithm>

/// `string`, `io`, `codecs` and `unicodedata`.
namespace stagelight::py {
namespace {

char32_t characterArgument(const Call &call) {
    std::string_view text = call.text(0);
    if (countCodePoints(text) != 1) {
        call.wrongType(0, "a unicode character");
    }
    return takeCodePoint(text);
}

Value capitalizeWords(Call &call) {
    std::vector<Value> words = collect(invoke("split", {call[0], call.valueOr(1, Value::none())}));
    std::ranges::transform(words, words.begin(),
                           [](const Value &word) { return invoke("capitalize", {word}); });
    return invoke("join", {Value::string(textOr(call, 1, " ")), makeList(std::move(words))});
}

Value normalizeText(Call &call) {
    const std::vector<std::string_view> forms = wordsOf("NFC NFD NFKC NFKD"); // In the order of TextForm.
    const auto form = std::ranges::find(forms, call.text(0));
    if (form == forms.end()) {
        fail("ValueError", "invalid normalization form", "Use 'NFC', 'NFD', 'NFKC' or 'NFKD'.");
    }
    return Value::string(normalized(call.text(1), static_cast<TextForm>(form - forms.begin())));
}

Value convertByMethod(Call &call) {
    return invoke(call.native.spec.name,
                  {call[0], call.valueOr(1, Value::none()), call.valueOr(2, Value::none())});
}

} // namespace

void defineString(StandardModule &module) {
    const std::string small = "abcdefghijklmnopqrstuvwxyz";
    const std::string capital = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const std::string digits = "0123456789";
    const std::string punctuation = R"(!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)";
    const std::string space = " \t\n\r\v\f";
    const std::string printable = digits + small + capital + punctuation + space;
    for (const auto &[name, text] : {std::pair{"ascii_lowercase", small},
                                     {"ascii_uppercase", capital},
                                     {"ascii_letters", small + capital},
                                     {"digits", digits},
                                     {"hexdigits", digits + "abcdefABCDEF"},
                                     {"octdigits", digits.substr(0, 8)},
                                     {"punctuation", punctuation},
                                     {"whitespace", space},
                                     {"printable", printable}}) {
        module.add(name, Value::string(text));
    }
    module.addFunctions(
        {{"capwords", "s, sep?", "The text with a capital at the start of each word.", "", capitalizeWords}});
}

void defineIo(StandardModule &module) {
    module.hasEffects = true;
    module.addTypes({&stringIoType(), &pythonExceptionType("io.UnsupportedOperation")});
    module.addFunctions({openFunction()});
}

void defineCodecs(StandardModule &module) {
    module.hasEffects = true;
    module.addFunctions({
        codecsOpenFunction(),
        {"encode", "obj, encoding?, errors?", "Text as bytes.", "", convertByMethod},
        {"decode", "obj, encoding?, errors?", "Bytes as text.", "", convertByMethod},
    });
}

void defineUnicodeData(StandardModule &module) {
    module.addFunctions({
        {"normalize", "form, unistr", "Text with its accents joined to their letters, or set apart.",
         "unicodedata.normalize('NFKD', word)", normalizeText},
        {"category", "chr", "A character's class, such as Lu for a capital.", "",
         [](Call &call) { return Value::string(generalCategory(characterArgument(call))); }},
        {"combining", "chr", "Above zero for an accent that joins the letter before it.", "",
         [](Call &call) { return Value::integer(combiningClass(characterArgument(call))); }},
    });
}

} // namespace stagelight::py
