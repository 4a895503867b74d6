#include "engine/pipeline/UrlSource.h"

#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Imports.h"

#include <algorithm>

namespace stagelight::pipeline {

Parameter urlParameter(SourceLanguage language) {
    const bool isScala = language == SourceLanguage::Scala;
    return {.kind = Parameter::Kind::Text,
            .label = "URL",
            .keyword = isScala ? "seq" : "c",
            .initial =
                isScala
                    ? R"(scala.io.Source.fromURL("https://example.com/words.txt", "UTF-8").getLines().toList)"
                    : R"(urlopen("https://example.com/words.txt").read().decode().splitlines())",
            .wrapper = isScala ? "fromURL" : "urlopen"};
}

const ast::Call *callOpeningUrl(const ast::Expression &lines, std::string_view opener) {
    // Any other step would make records that are not the text's lines.
    constexpr auto steps =
        std::to_array<std::string_view>({"read", "decode", "splitlines", "getLines", "toList", "toSeq"});
    bool splits = false;
    for (const ast::Expression *step = &lines;;) {
        const auto *call = step->as<ast::Call>();
        const auto *method = (call ? *call->callee : *step).as<ast::Attribute>();
        if (lastName(*step) == opener) {
            return splits ? call : nullptr;
        }
        if (!method || std::ranges::count(steps, method->name) == 0) {
            return nullptr;
        }
        splits = splits || method->name == "splitlines" || method->name == "getLines";
        step = method->object.get();
    }
}

void ensureUrlOpener(Draft &draft) {
    const auto bringsOpener = [](const ast::Statement &statement) {
        const auto *import = statement.as<ast::Import>();
        return import && std::ranges::any_of(import->names, [](const ast::ImportedName &each) {
                   return each.name == "urlopen" && each.alias.empty();
               });
    };
    const Program &program = draft.program();
    // An import further down may come after the new block.
    const auto opening = std::ranges::find_if_not(
        program.body, [&](const ast::Statement &each) { return isSetUp(program, each); });
    if (program.spelling.language == SourceLanguage::Python &&
        std::none_of(program.body.begin(), opening, bringsOpener)) {
        declareAtTop(draft, "from urllib.request import urlopen");
    }
}

} // namespace stagelight::pipeline
