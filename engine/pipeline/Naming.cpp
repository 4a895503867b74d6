#include "engine/pipeline/Naming.h"

#include "engine/pipeline/Layout.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

bool isWholeStatement(const Block &block) {
    const auto *bare = block.place.statement->as<ast::ExpressionStatement>();
    return bare && bare->value.get() == block.expression;
}

void introduceName(Draft &draft, Draft::Mark mark, const std::string &name) {
    const Block &block = draft[mark];
    const ast::Statement &statement = *block.place.statement;
    if (isWholeStatement(block)) {
        draft.apply({{.span = {statement.span.begin, statement.span.begin},
                      .replacement = draft.program().spelling.assignment(name, "")}});
    } else if (block.canBeSplitOff) {
        draft.apply(splitOff(draft.program(), statement, *block.expression, name), block.expression->span);
    } else {
        throw Refusal("“" + block.title +
                      "” is inside a condition or another expression, so it cannot have a line of its own.");
    }
}

void renameVariable(Draft &draft, Draft::Mark mark, const std::string &name) {
    const NameIndex &names = draft.program().names;
    const Span target = ownVariable(draft[mark])->span;
    std::vector<TextEdit> edits;
    if (const auto uses = names.usesOf(target)) {
        edits.push_back({.span = target, .replacement = name});
        for (const Span use : *uses) {
            edits.push_back({.span = use, .replacement = name});
        }
    } else {
        for (const NameIndex::Mention *mention : names.variableAt(target)) {
            if (!mention->renamable) {
                throw Refusal("“" + mention->name +
                              "” is also a parameter, an import or a global. Rename it in the program.");
            }
            edits.push_back({.span = mention->span, .replacement = name});
        }
        // The name in `x += y` is both read and written.
        edits.erase(std::unique(edits.begin(), edits.end()), edits.end());
    }
    draft.apply(std::move(edits));
}

} // namespace

const ast::Expression *ownVariable(const Block &block) {
    return block.expression ? assignedName(*block.place.statement, *block.expression) : nullptr;
}

std::string freshName(const Program &program, std::string_view base) {
    std::string name(base);
    for (int number = 2; program.names.isMentioned(name); ++number) {
        name = std::string(base) + std::to_string(number);
    }
    return name;
}

bool hasUsualName(const Block &block) {
    const std::string &name = block.resultName;
    return block.type && name.substr(0, name.find_last_not_of("0123456789") + 1) == block.type->resultName;
}

void giveUsualName(Draft &draft, Draft::Mark mark) {
    const Block &block = draft[mark];
    const ast::Expression *variable = ownVariable(block);
    if (block.type && variable && !hasUsualName(block) && draft.program().names.usesOf(variable->span)) {
        renameVariable(draft, mark, freshName(draft.program(), block.type->resultName));
    }
}

std::string ensureNamed(Draft &draft, Draft::Mark mark) {
    if (const Block &block = draft[mark]; block.resultName.empty()) {
        introduceName(draft, mark,
                      freshName(draft.program(), block.type ? block.type->resultName : "records"));
    }
    return draft[mark].resultName;
}

void nameSecondInput(Draft &draft, Draft::Mark mark) {
    for (std::size_t i = 0; i < draft[mark].inputs.size(); ++i) {
        if (const Block::Input &input = draft[mark].inputs[i];
            (input.parameter >= 0 || draft[mark].isSource()) && !input.use->as<ast::Name>()) {
            ensureNamed(draft, draft.mark(input.block));
        }
    }
}

bool canName(const Block &block) {
    if (block.kind == Block::Kind::Code ||
        (block.type && block.type->isAction() && block.type->showing.empty())) {
        return false;
    }
    return ownVariable(block) ||
           (block.resultName.empty() && block.canBeSplitOff && block.gives != Holder::Parts);
}

Edit nameResult(const Pipeline &pipeline, int block, const std::string &name) {
    return Draft::make(pipeline, [&](Draft &draft) {
        const Draft::Mark mark = draft.mark(block);
        if (!canName(draft[mark])) {
            throw Refusal("This block has no result that can be named.");
        }
        if (name == draft[mark].resultName) {
            return mark;
        }
        if (!draft.program().spelling.isIdentifier(name)) {
            throw Refusal("A name is made of letters, digits and _, starts with a letter, and is not a word "
                          "of the language such as “for”.");
        }
        // New blocks need these, even where the program has not used them yet.
        if (draft.program().names.isMentioned(name) || name == "print" || name == "println" || name == "sc") {
            throw Refusal("The program already uses the name “" + name + "”.");
        }
        if (ownVariable(draft[mark])) {
            renameVariable(draft, mark, name);
        } else {
            introduceName(draft, mark, name);
        }
        return mark;
    });
}

} // namespace stagelight::pipeline
