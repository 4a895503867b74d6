// The scan of a table's files, with the filters that Spark hands down to their reader.

#include "engine/eval/Runtime.h"
#include "engine/sql/explain/Outline.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/FileFormat.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

std::string abbreviated(const std::string &text) {
    constexpr std::size_t longest = 100;
    return text.size() > longest ? text.substr(0, longest - 3) + "..." : text;
}

/// Empty for a condition that a reader cannot test.
std::string readerFilter(const Expr &condition) {
    struct Test {
        std::string_view function, name, mirrored;
    };
    static constexpr auto tests = std::to_array<Test>({{"and", "And"},
                                                       {"or", "Or"},
                                                       {"not", "Not"},
                                                       {"isnull", "IsNull"},
                                                       {"isnotnull", "IsNotNull"},
                                                       {"=", "EqualTo", "EqualTo"},
                                                       {"<=>", "EqualNullSafe", "EqualNullSafe"},
                                                       {">", "GreaterThan", "LessThan"},
                                                       {"<", "LessThan", "GreaterThan"},
                                                       {">=", "GreaterThanOrEqual", "LessThanOrEqual"},
                                                       {"<=", "LessThanOrEqual", "GreaterThanOrEqual"},
                                                       {"in", "In"},
                                                       {"startswith", "StringStartsWith"},
                                                       {"endswith", "StringEndsWith"},
                                                       {"contains", "StringContains"}});
    if (condition.is(Expr::Column)) {
        return "EqualTo(" + condition.name + ",true)";
    }
    const auto test =
        std::ranges::find_if(tests, [&](const Test &each) { return isCall(condition, each.function); });
    if (test == tests.end()) {
        return {};
    }
    Exprs parts = condition.children;
    const bool isMirrored = !test->mirrored.empty() && parts[0]->is(Expr::Literal);
    if (isMirrored) {
        std::swap(parts[0], parts[1]);
    }
    const bool isLogic = test->name == "And" || test->name == "Or" || test->name == "Not";
    std::vector<std::string> texts;
    for (const ExprPtr &part : parts) {
        if (!isLogic && !part->is(texts.empty() ? Expr::Column : Expr::Literal)) {
            return {};
        }
        texts.push_back(isLogic ? readerFilter(*part) : texts.empty() ? part->name : catalystText(*part));
        if (isLogic && texts.back().empty()) {
            return {};
        }
    }
    if (test->name == "In") {
        std::sort(texts.begin() + 1, texts.end());
        return fmt::format("In({}, [{}])", texts[0], fmt::join(std::span(texts).subspan(1), ","));
    }
    return fmt::format("{}({})", isMirrored ? test->mirrored : test->name, fmt::join(texts, ","));
}

} // namespace

bool isOfFolders(const PhysicalPlan &scan, const Expr &expr) {
    const Source &source = *scan.shown.source;
    const std::span<const Field> folders = std::span(source.schema).last(source.format->folderColumns());
    return !folders.empty() && !contains(expr, [&](const Expr &part) {
        return part.is(Expr::Column) && std::ranges::none_of(folders, [&](const Field &folder) {
                   return sameName(folder.name, part.name);
               });
    });
}

Outline scanOutline(const PhysicalPlan &scan, const Exprs &conditions) {
    const Source &source = *scan.shown.source;
    const auto isInFiles = [&](const Expr &expr) { return !isOfFolders(scan, expr); };
    const Exprs filters = selected(conditions, isInFiles);
    const Exprs folderFilters = selected(conditions, std::not_fn(isInFiles));
    const std::string format = source.format->name();
    std::vector<std::string> pushed;
    for (const ExprPtr &filter : filters) {
        pushed.push_back(readerFilter(*filter));
    }
    std::erase(pushed, "");
    const std::string pushedText = fmt::format("[{}]", fmt::join(pushed, ", "));
    const std::string location =
        "[file:" + Runtime::current().settings.host.files.absolute(source.path) + "]";
    const std::string schema = DataType::structOf(schemaOf(selected(scan.output, isInFiles))).simpleString();
    Outline made{.name = "Scan " + format + " ", .output = catalystTexts(scan.output)};
    made.line = fmt::format("FileScan {} {} Batched: false, DataFilters: {}, Format: {}, Location: {}, "
                            "PartitionFilters: {}, PushedFilters: {}, ReadSchema: {}",
                            format, listed(made.output, ","), abbreviated(listed(filters)),
                            format == "csv"    ? "CSV"
                            : format == "json" ? "JSON"
                                               : "Text",
                            abbreviated("InMemoryFileIndex(1 paths)" + location),
                            abbreviated(listed(folderFilters)), abbreviated(pushedText), abbreviated(schema));
    made.facts = {counted("Output", made.output), "Batched: false",
                  "Location: InMemoryFileIndex " + location};
    if (!folderFilters.empty()) {
        made.facts.push_back("PartitionFilters: " + listed(folderFilters));
    }
    if (!pushed.empty()) {
        made.facts.push_back("PushedFilters: " + pushedText);
    }
    made.facts.push_back("ReadSchema: " + schema);
    return made;
}

} // namespace stagelight::sql
