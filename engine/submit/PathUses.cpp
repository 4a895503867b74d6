#include "engine/submit/PathUses.h"

#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Spelling.h"
#include "engine/submit/Constants.h"
#include "engine/syntax/Words.h"

#include <algorithm>

namespace stagelight::submit {
namespace {

/// Whether the chain of calls that leads to this one goes through that attribute, as in
/// `df.write.mode(m).csv`.
bool chainHas(const ast::Call &call, std::string_view name) {
    for (const ast::Expression *link = call.callee.get();;) {
        if (const auto *attribute = link->as<ast::Attribute>()) {
            if (attribute->name == name) {
                return true;
            }
            link = attribute->object.get();
        } else if (const auto *inner = link->as<ast::Call>()) {
            link = inner->callee.get();
        } else {
            return false;
        }
    }
}

class PathFinder {
public:
    PathFinder(const ast::Body &program, const RunRequest &request) : constants(program, request.arguments) {}

    void visit(const ast::Call &call) {
        const std::string_view name = pipeline::lastName(*call.callee);
        const auto *method = call.callee->as<ast::Attribute>();
        const std::string_view owner = method == nullptr ? "" : pipeline::lastName(*method->object);
        const bool isFormat = isAmong(name, {"csv", "json", "text", "parquet", "orc", "xml", "load", "save"});
        if (name.starts_with("saveAs") || name == "setCheckpointDir" ||
            (isFormat && chainHas(call, "write"))) {
            add(pathArgument(call), {.writes = true, .isSparks = true});
        } else if (isAmong(name, {"textFile", "wholeTextFiles", "binaryFiles", "sequenceFile", "objectFile",
                                  "pickleFile"}) ||
                   (isFormat && chainHas(call, "read"))) {
            add(pathArgument(call), {.isSparks = true});
        } else if (name == "option" && textAt(call, 0, "key") == "path") {
            add(pipeline::findArgument(call, 1, "value"),
                {.writes = !chainHas(call, "read"), .isSparks = true});
        } else if (name == "open" && isAmong(owner, {"", "io", "codecs", "gzip"})) {
            const std::string mode = pipeline::findArgument(call, 1, "mode") == nullptr
                                         ? "r"
                                         : textAt(call, 1, "mode").value_or("w");
            add(pathArgument(call), {.writes = mode.find_first_of("wax+") != std::string::npos});
        } else if (isAmong(name,
                           {"fromFile", "FileReader", "read_csv", "read_json", "read_table", "listdir"})) {
            add(pathArgument(call), {});
        } else if (isAmong(name, {"PrintWriter", "FileWriter", "FileOutputStream", "savefig", "to_csv",
                                  "to_json", "rmtree"}) ||
                   (owner == "os" && isAmong(name, {"remove", "unlink", "rmdir", "mkdir", "makedirs"}))) {
            add(pathArgument(call), {.writes = true});
        }
    }

    std::vector<PathUse> uses;

private:
    static const ast::Argument *pathArgument(const ast::Call &call) {
        for (const std::string_view keyword : {"path", "name", "file", "paths", "fname"}) {
            if (const ast::Argument *argument = pipeline::findArgument(call, 0, keyword)) {
                return argument;
            }
        }
        return nullptr;
    }

    std::optional<std::string> textAt(const ast::Call &call, std::size_t position,
                                      std::string_view keyword) const {
        const ast::Argument *argument = pipeline::findArgument(call, position, keyword);
        return argument == nullptr ? std::nullopt : constants.textOf(*argument->value);
    }

    void add(const ast::Argument *argument, const PathUse &kind) {
        if (argument != nullptr) {
            add(*argument->value, kind);
        }
    }

    void add(const ast::Expression &path, PathUse use) {
        const auto *call = path.as<ast::Call>();
        const std::string_view wrapper = call == nullptr ? "" : pipeline::lastName(*call->callee);
        if (const auto *list = path.as<ast::Collection>()) {
            for (const ast::ExpressionPtr &item : list->items) {
                add(*item, use);
            }
        } else if (isAmong(wrapper, {"File", "Path"}) && call->arguments.size() == 1) {
            add(*call->arguments.front().value, use);
        } else if (!wrapper.ends_with("Writer") &&
                   !wrapper.ends_with("Stream")) { // Those are found by themselves.
            use.span = path.span;
            use.path = constants.textOf(path);
            uses.push_back(std::move(use));
        }
    }

    Constants constants;
};

} // namespace

SourceLanguage languageOf(const RunRequest &request) {
    return request.language.value_or(stagelight::languageOf(request.path));
}

std::vector<PathUse> pathUses(const RunRequest &request) {
    const ParseResult parsed = pipeline::spellingOf(languageOf(request)).parse(request.text);
    PathFinder finder(parsed.program, request);
    walkProgram(
        parsed.program, [](const ast::Statement &) {},
        [&](const ast::Expression &expression) {
            if (const auto *call = expression.as<ast::Call>()) {
                finder.visit(*call);
            }
        });
    std::ranges::sort(finder.uses, {}, &PathUse::span);
    return std::move(finder.uses);
}

} // namespace stagelight::submit
