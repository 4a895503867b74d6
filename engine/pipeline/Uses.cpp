#include "engine/pipeline/Uses.h"

#include "engine/pipeline/Links.h"
#include "engine/pipeline/Naming.h"
#include "engine/sql/types/DataType.h"
#include "engine/syntax/Walk.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace stagelight::pipeline {
namespace {

void noteUse(Pipeline &pipeline, int user, int used) {
    std::vector<int> &uses = pipeline.blocks[user].uses;
    if (used < user && std::ranges::count(uses, used) == 0) {
        uses.push_back(used);
    }
}

/// The statements around an offset, outermost first.
void statementsAround(const ast::Body &body, std::uint32_t offset,
                      std::vector<const ast::Statement *> &found) {
    const auto next = std::ranges::upper_bound(
        body, offset, {}, [](const ast::Statement &statement) { return statement.span.begin; });
    if (next != body.begin() && (next - 1)->span.contains(offset)) {
        found.push_back(&*(next - 1));
        forEachBody(*(next - 1), [&](const ast::Body &inner) { statementsAround(inner, offset, found); });
    }
}

std::vector<const ast::Statement *> statementsAround(const Program &program, std::uint32_t offset) {
    std::vector<const ast::Statement *> found;
    statementsAround(program.body, offset, found);
    return found;
}

/// Where the innermost function around an offset is given its name.
std::optional<Span> functionAround(const Program &program, std::uint32_t offset) {
    std::optional<Span> name;
    for (const ast::Statement *statement : statementsAround(program, offset)) {
        const auto *function = statement->as<ast::FunctionDefinition>();
        const auto *assignment = statement->as<ast::Assignment>();
        if (assignment && assignment->value && assignment->value->as<ast::Lambda>()) {
            name = assignment->targets.front()->span;
        }
        for (const auto *mention :
             function ? program.names.within(statement->span) : std::vector<const NameIndex::Mention *>()) {
            if (mention->writes && mention->name == function->name) {
                name = mention->span;
                break;
            }
        }
    }
    return name;
}

/// Follows a variable into the calls that mention it, also by way of the program's own functions.
void findUsers(Pipeline &pipeline, int shared, Span variable, std::set<Span> &followed) {
    if (!followed.insert(variable).second) {
        return;
    }
    for (const NameIndex::Mention *mention : pipeline.program->names.variableAt(variable)) {
        const auto user = std::ranges::find_if(pipeline.blocks, [&](const Block &block) {
            return block.type && block.extent.contains(mention->span);
        });
        if (user != pipeline.blocks.end()) {
            noteUse(pipeline, static_cast<int>(user - pipeline.blocks.begin()), shared);
        } else if (const auto function = functionAround(*pipeline.program, mention->span.begin)) {
            findUsers(pipeline, shared, *function, followed);
        }
    }
}

/// The strings in a query's argument, or in what its variable was last set to.
std::string queryText(const Program &program, const ast::Expression &expression, int depth = 0) {
    if (const auto *literal = expression.as<ast::StringLiteral>()) {
        return literal->value;
    }
    std::string text;
    if (expression.as<ast::Name>() && depth == 0) {
        for (const NameIndex::Mention *mention : program.names.variableAt(expression.span)) {
            const auto around = mention->writes && mention->at <= expression.span.begin
                                    ? statementsAround(program, mention->span.begin)
                                    : std::vector<const ast::Statement *>();
            if (const auto *assignment = around.empty() ? nullptr : around.back()->as<ast::Assignment>();
                assignment && assignment->value) {
                text = queryText(program, *assignment->value, 1);
            }
        }
    }
    forEachChild(expression,
                 [&](const ast::Expression &child) { text += queryText(program, child, depth) + ' '; });
    return text;
}

/// Words and commas. The query need not parse, since it may be half typed or put together at run time.
std::vector<std::string> queryWords(const std::string &query) {
    std::vector<std::string> words{""};
    for (const char c : sql::foldName(query)) {
        const auto byte = static_cast<unsigned char>(c);
        const bool isInWord = std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
        if (!isInWord && c != '.' && !words.back().empty()) {
            words.emplace_back();
        }
        if (c == ',') {
            words.insert(words.end() - 1, ",");
        } else if (c == '.') {
            words.back().clear(); // as in global_temp.people
        } else if (isInWord) {
            words.back() += c;
        }
    }
    return words;
}

void findViews(Pipeline &pipeline, int index, std::map<std::string, int> &views) {
    const Block &block = pipeline.blocks[index];
    const Slot slot = findSlot(linksOf(block), block.type->parameters.front());
    const std::string_view start = block.gives == Holder::View        ? "view "
                                   : block.type->operation == "table" ? "from "
                                                                      : "";
    std::string previous;
    bool listsTables = false;
    for (const std::string &word :
         queryWords(std::string(start) + (slot.value ? queryText(*pipeline.program, *slot.value) : ""))) {
        if (previous == "view") {
            views[word] = index;
        } else if (views.contains(word) &&
                   (isOneOf(previous, "from join table describe") || (previous == "," && listsTables))) {
            noteUse(pipeline, index, views[word]);
        }
        listsTables = word == "from" || (listsTables && !isOneOf(word, "select where group order having"));
        previous = word;
    }
}

} // namespace

void findUses(Pipeline &pipeline) {
    std::map<std::string, int> views;
    for (int i = 0; i < std::ssize(pipeline.blocks); ++i) {
        const Block &block = pipeline.blocks[i];
        if (!block.type) {
            continue;
        }
        if (block.gives == Holder::View || isOneOf(block.type->operation, "sql table")) {
            findViews(pipeline, i, views);
        } else if (block.type->category == BlockType::Category::Shared && ownVariable(block)) {
            std::set<Span> followed;
            findUsers(pipeline, i, ownVariable(block)->span, followed);
        }
    }
}

} // namespace stagelight::pipeline
