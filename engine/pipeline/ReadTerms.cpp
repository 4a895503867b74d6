#include "engine/pipeline/ReadTerms.h"

#include "engine/pipeline/Fields.h"
#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/TermForms.h"
#include "engine/sql/types/DataType.h"
#include "engine/syntax/Overloaded.h"
#include "engine/syntax/Walk.h"

#include <algorithm>
#include <map>

namespace stagelight::pipeline {
namespace {

using Expressions = std::vector<const ast::Expression *>;
using FieldKind = Parameter::Kind;

const ast::Expression &parsedPattern(std::string_view pattern, SourceLanguage language) {
    static const auto trees = [] {
        std::map<std::pair<std::string_view, SourceLanguage>, ParseResult> all;
        for (auto kind = FieldKind::Column; kind <= FieldKind::JoinKeys;
             kind = FieldKind(static_cast<int>(kind) + 1)) {
            for (const TermForm &form : termForms(kind)) {
                for (const SourceLanguage each : {SourceLanguage::Python, SourceLanguage::Scala}) {
                    for (const std::string_view code : form.patterns(each)) {
                        all.try_emplace({code, each}, spellingOf(each).parse(code));
                    }
                }
            }
        }
        return all;
    }();
    return *trees.at({pattern, language}).program.front().as<ast::ExpressionStatement>()->value;
}

Expressions childrenOf(const ast::Expression &expression) {
    Expressions children;
    forEachChild(expression, [&](const ast::Expression &child) { children.push_back(&child); });
    return children;
}

/// Of two nodes of one kind, apart from their children.
bool isSameNode(const ast::Expression &pattern, const ast::Expression &other) {
    return std::visit(
        Overloaded{
            [&](const ast::Attribute &node) { return node.name == other.as<ast::Attribute>()->name; },
            [&](const ast::Binary &node) { return node.op == other.as<ast::Binary>()->op; },
            [&](const ast::Comparison &node) {
                return node.operators == other.as<ast::Comparison>()->operators;
            },
            [&](const ast::StringLiteral &node) {
                return node.value == other.as<ast::StringLiteral>()->value;
            },
            [&](const ast::IntLiteral &node) { return node.digits == other.as<ast::IntLiteral>()->digits; },
            [&](const ast::Call &) {
                return std::ranges::all_of(other.as<ast::Call>()->arguments,
                                           [](const ast::Argument &argument) {
                                               return argument.kind == ast::Argument::Kind::Positional;
                                           });
            },
            [](const auto &) { return false; }},
        pattern.node);
}

/// The parts of `a & b & c`, or of `a | b | c`.
void splitCondition(const ast::Expression &condition, bool isAnd, Expressions &parts) {
    const auto *bits = condition.as<ast::Binary>();
    const auto *logical = condition.as<ast::Logical>();
    if ((bits && bits->op == (isAnd ? ast::BinaryOperator::BitAnd : ast::BinaryOperator::BitOr)) ||
        (logical && logical->isAnd == isAnd)) {
        for (const ast::Expression *side : childrenOf(condition)) {
            splitCondition(*side, isAnd, parts);
        }
    } else {
        parts.push_back(&condition);
    }
}

/// Whether it is surely one Column, which can stand in a list beside others.
bool isOneColumn(const ast::Expression &expression) {
    const std::string_view name = lastName(expression);
    return expression.as<ast::Binary>() || expression.as<ast::Comparison>() || expression.as<ast::Unary>() ||
           expression.as<ast::Logical>() || expression.as<ast::StringLiteral>() ||
           (expression.as<ast::Call>() && !isOneOf(name, "-> Map Seq List Array list dict split")) ||
           (expression.as<ast::Attribute>() && expression.as<ast::Attribute>()->object->as<ast::Call>());
}

class TermReader {
public:
    TermReader(const Program &program, const Links &links, const Parameter &parameter,
               const FrameTest &isFrame)
        : program(program), links(links), parameter(parameter), isFrame(isFrame) {}

    /// None if the argument has to be shown as code.
    std::optional<Field> read(const Slot &slot) {
        switch (parameter.kind) {
        case FieldKind::Condition: return readCondition(*slot.value);
        case FieldKind::JoinKeys: return readKeys(*slot.value);
        case FieldKind::ColumnList:
            return listItems(*slot.value) ||
                           (slot.value->as<ast::StringLiteral>() && !program.spelling.hasBlockScopes)
                       ? readList(slot)
                       : std::nullopt;
        default: break;
        }
        if (parameter.takesRest()) {
            return readList(slot);
        }
        Term term = readTerm(*slot.value);
        return term.form.empty() ? std::nullopt : std::optional(Field{.terms = {std::move(term)}});
    }

private:
    std::string unquoted(const std::string &name) const {
        const bool isQuoted = !parameter.takesPlainNames && name.size() > 2 && name.starts_with('`') &&
                              name.find('`', 1) == name.size() - 1;
        return isQuoted ? name.substr(1, name.size() - 2) : name;
    }

    /// Notes the DataFrame that it is taken from, if any.
    std::optional<std::string> columnOf(const ast::Expression &expression) {
        const ast::Expression *owner = nullptr;
        const ast::Expression *name = nullptr;
        if (const auto *attribute = expression.as<ast::Attribute>()) {
            if (program.spelling.hasBlockScopes || attribute->name == "columns" ||
                !isFrame(*attribute->object)) {
                return std::nullopt;
            }
            owners.push_back(program.text(attribute->object->span));
            return attribute->name;
        }
        if (const auto *item = expression.as<ast::Subscript>()) {
            owner = item->object.get();
            name = item->index.get();
        } else if (const auto *call = expression.as<ast::Call>();
                   call && call->arguments.size() == 1 && !call->callee->as<ast::Call>()) {
            const auto *method = call->callee->as<ast::Attribute>();
            const bool isFunction = isOneOf(lastName(expression), "col column $ Symbol");
            owner = !isFunction                          ? call->callee.get()
                    : method && isFrame(*method->object) ? method->object.get()
                                                         : nullptr;
            name = call->arguments.front().value.get();
        }
        const auto *literal = name ? name->as<ast::StringLiteral>() : nullptr;
        if (!literal || (owner && !isFrame(*owner))) {
            return std::nullopt;
        }
        owners.push_back(owner ? program.text(owner->span) : "");
        return unquoted(literal->value);
    }

    bool fillHole(std::string_view hole, const ast::Expression &expression, Term &term) {
        const auto *text = expression.as<ast::StringLiteral>();
        if (hole == "VALUE" || hole == "OPERAND") {
            const auto column = hole == "OPERAND" ? columnOf(expression) : std::nullopt;
            const auto *flag = expression.as<ast::BoolLiteral>();
            const Field constant =
                readField(program, flag ? FieldKind::Flag : FieldKind::Constant, expression);
            term.operand = column.value_or(constant.value);
            term.operandKind = column ? Term::Operand::Column
                               : text ? Term::Operand::Text
                                      : Term::Operand::Literal;
            return column || !constant.isCode;
        }
        const auto column = text && hole != "COLUMN" ? unquoted(text->value) : columnOf(expression);
        term.column = column.value_or("");
        return column.has_value();
    }

    bool matches(const ast::Expression &pattern, const ast::Expression &expression, Term &term) {
        if (const auto *hole = pattern.as<ast::Name>()) {
            return fillHole(hole->name, expression, term);
        }
        if (const auto *function = pattern.as<ast::Attribute>();
            function && lastName(*function->object) == "F") {
            const auto *member = expression.as<ast::Attribute>();
            return !expression.as<ast::Call>() && lastName(expression) == function->name &&
                   (!member || (!member->object->as<ast::Call>() && !isFrame(*member->object)));
        }
        if (pattern.node.index() != expression.node.index() || !isSameNode(pattern, expression)) {
            return false;
        }
        const Expressions wanted = childrenOf(pattern);
        const Expressions found = childrenOf(expression);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            if (wanted.size() != found.size() || !matches(*wanted[i], *found[i], term)) {
                return false;
            }
        }
        return true;
    }

    Term readTerm(const ast::Expression &expression) {
        const auto naming = parameter.kind == FieldKind::Aggregates ? methodCall(expression) : std::nullopt;
        const auto *alias = naming && isOneOf(naming->name, "alias as") && naming->call->arguments.size() == 1
                                ? naming->call->arguments.front().value->as<ast::StringLiteral>()
                                : nullptr;
        const SourceLanguage language = program.spelling.language;
        for (const TermForm &form : termForms(parameter.kind)) {
            for (const std::string_view pattern : form.patterns(language)) {
                Term term{.form = form.name, .alias = alias ? alias->value : ""};
                owners.clear();
                if (matches(parsedPattern(pattern, language), alias ? *naming->receiver : expression, term)) {
                    term.code = program.text(expression.span);
                    return term;
                }
            }
        }
        return {.code = program.text(expression.span)};
    }

    std::optional<Field> readList(const Slot &slot) {
        Expressions items;
        std::optional<bool> ascends;
        for (const ast::Argument *argument : slot.arguments) {
            const auto *flag = argument->value->as<ast::BoolLiteral>();
            if (flag && argument->keyword == "ascending") {
                ascends = flag->value;
            } else if (argument->kind == ast::Argument::Kind::Positional ||
                       argument->keyword == parameter.keyword) {
                items.push_back(argument->value.get());
            } else {
                return std::nullopt;
            }
        }
        if (const auto listed = items.size() == 1 ? listItems(*items.front()) : std::nullopt) {
            items = *listed;
        }
        Field field;
        for (const ast::Expression *item : items) {
            Term term = readTerm(*item);
            if ((term.form.empty() && !isOneColumn(*item)) || (ascends && term.form != "asc")) {
                return std::nullopt;
            }
            field.terms.push_back(ascends == false ? Term{.form = "desc", .column = term.column} : term);
        }
        return field;
    }

    std::optional<Field> readCondition(const ast::Expression &condition) {
        Expressions parts;
        splitCondition(condition, false, parts);
        Field field{.value = parts.size() > 1 ? "any" : ""};
        if (parts.size() == 1) {
            parts.clear();
            splitCondition(condition, true, parts);
        }
        for (const ast::Expression *part : parts) {
            field.terms.push_back(readTerm(*part));
        }
        return parts.size() == 1 && field.terms.front().form.empty() ? std::nullopt : std::optional(field);
    }

    std::optional<Field> readKeys(const ast::Expression &keys) {
        const Slot second = findSlot(links, secondRdd);
        const std::string right = second.value ? program.text(second.value->span) : "";
        Expressions parts = listItems(keys).value_or(Expressions());
        if (parts.empty()) {
            splitCondition(keys, true, parts);
        }
        Field field;
        for (const ast::Expression *part : parts) {
            if (const auto *name = part->as<ast::StringLiteral>()) {
                field.terms.push_back(keyTerm(name->value, name->value));
                continue;
            }
            const Term term = readTerm(*part);
            // Only the names of their tables tell which side each column is from.
            if (term.form.empty() || owners.size() != 2 || std::ranges::count(owners, right) != 1) {
                return std::nullopt;
            }
            field.terms.push_back(owners.back() == right ? keyTerm(term.column, term.operand)
                                                         : keyTerm(term.operand, term.column));
        }
        return field;
    }

    const Program &program;
    const Links &links;
    const Parameter &parameter;
    const FrameTest &isFrame;
    std::vector<std::string> owners; ///< Of the columns of the last term.
};

} // namespace

Field readFrameField(const Program &program, const Links &links, const Parameter &parameter,
                     const FrameTest &isFrame) {
    const Slot slot = findSlot(links, parameter);
    if (!slot.value) {
        return {};
    }
    if (parameter.kind == FieldKind::Broadcast) {
        return {.value = broadcastFrame(*slot.value) ? "true" : "false"};
    }
    // Options take their flags as strings too.
    if (const auto *text = slot.value->as<ast::StringLiteral>();
        text && parameter.kind == FieldKind::Flag && isOneOf(sql::foldName(text->value), "true false")) {
        return {.value = sql::foldName(text->value)};
    }
    if (!parameter.hasTerms() && !parameter.takesRest()) {
        return readField(program, parameter.kind, *slot.value);
    }
    // A picker could not show a comment, and would lose it.
    const bool fitsPicker = parameter.hasTerms() && program.commentsWithin(slot.span).empty();
    const auto field = fitsPicker ? TermReader(program, links, parameter, isFrame).read(slot) : std::nullopt;
    return field.value_or(Field{.value = program.text(slot.span), .isCode = true});
}

} // namespace stagelight::pipeline
