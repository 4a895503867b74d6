#include "engine/sql/io/Options.h"

#include "engine/eval/Runtime.h"
#include "engine/eval/Spelling.h"
#include "engine/sql/types/DataType.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {

void Options::set(const std::string &name, std::string value) {
    options[foldName(name)] = {name, std::move(value)};
}

std::optional<std::string> Options::find(std::string_view name) {
    asked.emplace(name);
    const auto found = options.find(foldName(name));
    if (found == options.end()) {
        return std::nullopt;
    }
    found->second.isUsed = true;
    return found->second.value;
}

std::string Options::text(std::string_view name, std::string_view otherwise) {
    return find(name).value_or(std::string(otherwise));
}

bool Options::flag(std::string_view name, bool otherwise) {
    const std::string value = text(name, otherwise ? "true" : "false");
    if (!sameName(value, "true") && !sameName(value, "false")) {
        fail("SparkException", fmt::format("{} flag can be true or false, not '{}'.", name, value));
    }
    return sameName(value, "true");
}

char Options::character(std::string_view name, char otherwise) {
    const std::string value = text(name, {&otherwise, 1});
    if (value.size() > 1) {
        fail("SparkRuntimeException", fmt::format("{} cannot be more than one character.", name));
    }
    return value.empty() ? '\0' : value.front();
}

void Options::allowOnly(std::string_view name, std::string_view value) {
    if (const std::string given = text(name, value); !sameName(given, value)) {
        unsupported(fmt::format("the option {} with the value '{}'", name, given));
    }
}

void Options::checkRest(std::string_view format) const {
    static constexpr auto lacking = std::to_array<std::string_view>({"allowBackslashEscapingAnyCharacter",
                                                                     "allowNumericLeadingZeros",
                                                                     "allowUnquotedControlChars",
                                                                     "allowUnquotedFieldNames",
                                                                     "basePath",
                                                                     "charToEscapeQuoteEscaping",
                                                                     "columnPruning",
                                                                     "dropFieldIfAllNull",
                                                                     "enableDateTimeParsingFallback",
                                                                     "extension",
                                                                     "ignoreCorruptFiles",
                                                                     "ignoreMissingFiles",
                                                                     "inferTimestamp",
                                                                     "maxCharsPerColumn",
                                                                     "maxColumns",
                                                                     "maxRecordsPerFile",
                                                                     "modifiedAfter",
                                                                     "modifiedBefore",
                                                                     "pathGlobFilter",
                                                                     "prefersDecimal",
                                                                     "pretty",
                                                                     "singleVariantColumn",
                                                                     "partitionOverwriteMode"});
    for (const auto &[key, option] : options) {
        if (option.isUsed) {
            continue;
        }
        if (std::ranges::any_of(lacking,
                                [&](std::string_view name) { return sameName(name, option.name); })) {
            unsupported(fmt::format("the {} option {}", format, option.name));
        }
        const std::string likely = didYouMean(option.name, std::vector(asked.begin(), asked.end()));
        noticeHere(fmt::format("Spark ignores the option {} here.{}{}", option.name,
                               likely.empty() ? "" : " ", likely));
    }
}

void noticeHere(std::string message) {
    const Runtime &runtime = Runtime::current();
    runtime.settings.notice(runtime.at, std::move(message));
}

} // namespace stagelight::sql
