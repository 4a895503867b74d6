#include "engine/pipeline/Master.h"

#include "engine/pipeline/Idioms.h"

#include <charconv>

namespace stagelight {
namespace {

/// The argument in which a call sets the master, if it does.
const ast::Argument *masterArgument(const ast::Call &call) {
    const std::string_view name = pipeline::lastName(*call.callee);
    if (name == "SparkContext" || name == "master") {
        return pipeline::findArgument(call, 0, "master");
    }
    if (name == "setMaster") {
        return pipeline::findArgument(call, 0, "value");
    }
    const ast::Argument *key =
        name == "set" || name == "config" ? pipeline::findArgument(call, 0, "key") : nullptr;
    const auto *setting = key ? key->value->as<ast::StringLiteral>() : nullptr;
    return setting && setting->value == "spark.master" ? pipeline::findArgument(call, 1, "value") : nullptr;
}

} // namespace

std::optional<int> localCores(std::string_view url) {
    constexpr std::string_view prefix = "local[";
    if (url == "local") {
        return 1;
    }
    int cores = 0;
    if (url.starts_with(prefix)) {
        std::from_chars(url.data() + prefix.size(), url.data() + url.size(), cores);
    }
    return cores > 0 ? std::optional(cores) : std::nullopt;
}

std::optional<ProgramMaster> programMaster(std::string_view text, SourceLanguage language) {
    std::optional<ProgramMaster> master;
    // The last setting is the one that Spark uses.
    pipeline::visitWithin(
        pipeline::spellingOf(language).parse(text).program, [&](const ast::Expression &each) {
            const auto *call = each.as<ast::Call>();
            const ast::Argument *argument = call ? masterArgument(*call) : nullptr;
            if (const auto *url = argument ? argument->value->as<ast::StringLiteral>() : nullptr) {
                master = {.url = url->value, .span = argument->value->span, .cores = localCores(url->value)};
            }
        });
    return master;
}

std::vector<TextEdit> setProgramMaster(std::string_view text, int cores, SourceLanguage language) {
    const auto master = programMaster(text, language);
    if (!master) {
        return {};
    }
    const char quote = text[master->span.end - 1];
    return {{.span = master->span, .replacement = quote + ("local[" + std::to_string(cores) + "]") + quote}};
}

} // namespace stagelight
