#include "engine/pipeline/FrameArguments.h"

#include "engine/pipeline/Arguments.h"
#include "engine/pipeline/Fields.h"
#include "engine/pipeline/Imports.h"
#include "engine/pipeline/Layout.h"
#include "engine/pipeline/Links.h"
#include "engine/pipeline/Naming.h"
#include "engine/pipeline/Placing.h"
#include "engine/pipeline/TermForms.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::pipeline {
namespace {

/// Writes one argument. Imports are added on the way, so nothing that points into the text is kept.
class FrameArgumentWriter {
public:
    FrameArgumentWriter(Draft &draft, Draft::Mark mark, const Parameter &parameter, const Field &before)
        : draft(draft), mark(mark), parameter(parameter), before(before), spelling(draft.program().spelling),
          isScala(spelling.language == SourceLanguage::Scala) {}

    void write(const Field &field) {
        writePlainly(draft, mark);
        const std::string code = codeOf(field);
        if (!slot().value && code.empty()) {
            return;
        }
        if (const Links links = linksOf(draft[mark]); parameter.site == Site::Own) {
            draft.apply(withParentheses(draft.program(), links.last, *links.last.call));
        }
        const Slot place = slot();
        draft.apply(!place.value   ? append(place, code)
                    : code.empty() ? remove(place)
                                   : Edits{{place.span, code}});
    }

private:
    using Kind = Parameter::Kind;
    using Site = Parameter::Site;
    using Codes = std::vector<std::string>;

    Slot slot() const { return findSlot(linksOf(draft[mark]), parameter); }
    std::string imported(std::string_view pattern) {
        return withImports(draft, draft[mark].span.begin, pattern);
    }
    std::string literal(std::string_view text) const { return *spellField(spelling, Kind::Text, text); }

    /// Empty to leave the argument out.
    std::string codeOf(const Field &field) {
        if (parameter.kind == Kind::Broadcast) {
            const std::string hint = field.value == "true" ? imported("F.broadcast") : "";
            const Slot second = findSlot(linksOf(draft[mark]), secondRdd);
            const std::string frame = second.value ? draft.program().text(second.span) : "";
            return hint.empty() || frame.empty() ? frame : hint + '(' + frame + ')';
        }
        if (field.isCode && parameter.takesRest() &&
            spelling.argumentProblem("f(" + field.value + "\n)").empty()) {
            return withLineEnds(draft.program(), field.value);
        }
        if (parameter.kind == Kind::Choice && !field.isCode) {
            return field.value == parameter.unset && parameter.site != Site::Own ? "" : literal(field.value);
        }
        if (field.isCode || !parameter.hasTerms()) {
            return fieldCode(draft.program(), draft[mark], parameter, field);
        }
        if (field.terms.empty() && parameter.unset.empty()) {
            throw Refusal("“" + std::string(parameter.label) + "” needs at least one choice.");
        }
        return field.terms.empty()                ? ""
               : parameter.kind == Kind::JoinKeys ? keysCode(field.terms)
                                                  : termsCode(field);
    }

    std::string columnName(const std::string &name, bool isPlain = false) const {
        if (isPlain || name.find_first_of(".`") == std::string::npos) {
            return literal(name);
        }
        return literal(inBackticks(name));
    }

    std::string columnObject(const std::string &name) {
        return imported("F.col") + '(' + columnName(name) + ')';
    }

    std::string holeCode(std::string_view hole, const Term &term) {
        if (hole == "COLUMN" || (hole == "ARGUMENT" && isScala)) {
            return columnObject(term.column);
        }
        if (hole == "NAME" || hole == "ARGUMENT") {
            return columnName(term.column, parameter.takesPlainNames);
        }
        switch (term.operandKind) {
        case Term::Operand::Column: return columnObject(term.operand);
        case Term::Operand::Text: return literal(term.operand);
        case Term::Operand::Literal: break;
        }
        return *spellField(spelling, isOneOf(term.operand, "true false") ? Kind::Flag : Kind::Constant,
                           term.operand);
    }

    std::string termCode(const Term &term) {
        if (term.form.empty()) {
            return fieldCode(draft.program(), draft[mark], {.label = parameter.label},
                             {.value = term.code, .isCode = true});
        }
        if (const auto old = std::ranges::find(before.terms, term);
            old != before.terms.end() && !old->code.empty()) {
            return old->code;
        }
        const std::string pattern =
            imported(termForm(parameter.kind, term.form)->patterns(spelling.language).front());
        std::string code;
        std::size_t copied = 0;
        for (const Token &token : spelling.tokenize(pattern)) {
            if (const std::string hole = pattern.substr(token.span.begin, token.span.size());
                isOneOf(hole, "COLUMN NAME ARGUMENT VALUE OPERAND")) {
                code += pattern.substr(copied, token.span.begin - copied) + holeCode(hole, term);
                copied = token.span.end;
            }
        }
        return code + pattern.substr(copied) +
               (term.alias.empty() ? "" : ".alias(" + literal(term.alias) + ')');
    }

    /// Python's & and | bind more tightly than its comparisons.
    std::string conditionCode(Codes parts, const std::vector<Term> &terms, bool matchesAny) const {
        for (std::size_t i = 0; parts.size() > 1 && i < parts.size(); ++i) {
            parts[i] = !isScala || terms[i].form.empty() ? '(' + parts[i] + ')' : parts[i];
        }
        const std::string sign(isScala ? 2 : 1, matchesAny ? '|' : '&');
        return fmt::to_string(fmt::join(parts, ' ' + sign + ' '));
    }

    std::string listCode(const Codes &items) const {
        return fmt::format(fmt::runtime(spelling.list), fmt::join(items, ", "));
    }

    /// What the program has between its first two items, which may be a line break.
    std::string separator() const {
        const Slot place = slot();
        const bool hasTwo = place.arguments.size() > 1;
        return hasTwo ? draft.program().text({place.arguments[0]->span.end, place.arguments[1]->span.begin})
                      : ", ";
    }

    std::string termsCode(const Field &field) {
        Codes items;
        for (const Term &term : field.terms) {
            items.push_back(termCode(term));
        }
        if (parameter.kind == Kind::Condition) {
            return conditionCode(std::move(items), field.terms, field.value == "any");
        }
        // Python's keyword takes one value.
        if (const Slot place = slot(); parameter.kind == Kind::ColumnList ||
                                       (parameter.site == Site::Setting && place.value && !place.ownLink)) {
            return listCode(items);
        }
        // Scala's methods take either names or Columns.
        const auto isName = [](const std::string &item) {
            return item.starts_with('"') && item.ends_with('"');
        };
        if (isScala && !std::ranges::all_of(items, isName)) {
            for (std::string &item : items) {
                item = isName(item) ? fmt::format("{}({})", imported("F.col"), item) : item;
            }
        }
        return fmt::to_string(fmt::join(items, separator()));
    }

    std::string keysCode(const std::vector<Term> &keys) {
        Codes items;
        if (std::ranges::all_of(keys, [](const Term &key) { return key.column == key.operand; })) {
            for (const Term &key : keys) {
                items.push_back(literal(key.column));
            }
            return items.size() == 1 ? items.front() : listCode(items);
        }
        if (draft[mark].inputs.size() < 2) {
            throw Refusal("Choose the second input first.");
        }
        const std::string left = ensureNamed(draft, draft.mark(draft[mark].inputs[0].block));
        const std::string right = ensureNamed(draft, draft.mark(draft[mark].inputs[1].block));
        for (const Term &key : keys) {
            items.push_back(fmt::format(fmt::runtime(isScala ? "{}({}) === {}({})" : "{}[{}] == {}[{}]"),
                                        left, columnName(key.column), right, columnName(key.operand)));
        }
        return conditionCode(std::move(items), keys, false);
    }

    Edits append(const Slot &place, const std::string &code) const {
        const Links links = linksOf(draft[mark]);
        const bool isOption = parameter.site == Site::Option;
        const bool hasOptionLinks = std::ranges::any_of(
            links.leads, [](const ast::Expression *lead) { return methodCall(*lead)->name == "option"; });
        if (!place.call && (!isOption || isScala || hasOptionLinks)) {
            return appendLink(draft.program(), *links.last.receiver,
                              isOption ? fmt::format("option({}, {})", literal(parameter.keyword), code)
                                       : fmt::format("{}({})", parameter.keyword, code));
        }
        const ast::Call &call = place.call ? *place.call : *links.last.call;
        const bool isNext = std::ssize(call.arguments) == parameter.position &&
                            std::ranges::count(call.arguments, ast::Argument::Kind::Positional,
                                               &ast::Argument::kind) == parameter.position;
        const bool needsKeyword =
            !parameter.takesRest() && (isOption || !isNext || parameter.kind == Kind::Flag);
        return addArgument(call, needsKeyword ? spelling.withKeyword(parameter.keyword, code) : code);
    }

    Edits remove(const Slot &place) const {
        const Program &program = draft.program();
        const ast::Statement &statement = *draft[mark].place.statement;
        if (place.ownLink) {
            return removeLink(program, statement, *methodCall(*place.ownLink)->receiver, *place.ownLink);
        }
        const ast::Argument *first = place.arguments.front();
        const ast::Argument *last = place.arguments.back();
        if (first != last) {
            return {
                {.span = {first == place.call->arguments.data() ? first->span.begin : (first - 1)->span.end,
                          last->span.end}}};
        }
        if (first != &place.call->arguments.back() && (first + 1)->kind == ast::Argument::Kind::Positional) {
            throw Refusal("A later argument depends on the position of this one. Change it in the program.");
        }
        return removeArgument(program, statement, *place.call, *first);
    }

    Draft &draft;
    Draft::Mark mark;
    const Parameter &parameter;
    const Field &before;
    const Spelling &spelling;
    bool isScala;
};

} // namespace

void writeFrameArgument(Draft &draft, Draft::Mark mark, const Parameter &parameter, const Field &before,
                        const Field &field) {
    FrameArgumentWriter(draft, mark, parameter, before).write(field);
}

} // namespace stagelight::pipeline
