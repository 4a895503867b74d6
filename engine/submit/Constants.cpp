#include "engine/submit/Constants.h"

#include "engine/pipeline/Idioms.h"

#include <charconv>

namespace stagelight::submit {

Constants::Constants(const ast::Body &program, std::vector<std::string> arguments)
    : arguments(std::move(arguments)) {
    walkProgram(
        program, [this](const ast::Statement &statement) { noteBindings(statement); },
        [this](const ast::Expression &expression) { noteBindings(expression); });
}

void Constants::noteVarying(const ast::Expression &target) {
    if (const auto *name = target.as<ast::Name>()) {
        values[name->name] = nullptr;
    }
    forEachChild(target, [this](const ast::Expression &part) { noteVarying(part); });
}

void Constants::noteVarying(const std::vector<ast::Parameter> &parameters) {
    for (const ast::Parameter &parameter : parameters) {
        values[parameter.name] = nullptr;
    }
}

void Constants::noteBindings(const ast::Statement &statement) {
    if (const auto *assignment = statement.as<ast::Assignment>()) {
        for (const ast::ExpressionPtr &target : assignment->targets) {
            const auto *name = target->as<ast::Name>();
            if (name == nullptr || assignment->declaration == ast::Declaration::Var ||
                !values.emplace(name->name, assignment->value.get()).second) {
                noteVarying(*target);
            }
        }
    } else if (const auto *augmented = statement.as<ast::AugmentedAssignment>()) {
        noteVarying(*augmented->target);
    } else if (const auto *loop = statement.as<ast::For>()) {
        noteVarying(*loop->target);
    } else if (const auto *with = statement.as<ast::With>()) {
        for (const ast::With::Item &item : with->items) {
            if (item.target) {
                noteVarying(*item.target);
            }
        }
    } else if (const auto *function = statement.as<ast::FunctionDefinition>()) {
        values[function->name] = nullptr;
        noteVarying(function->parameters);
    } else if (const auto *definition = statement.as<ast::ClassDefinition>()) {
        noteVarying(definition->parameters);
    } else if (const auto *import = statement.as<ast::Import>()) {
        for (const ast::ImportedName &each : import->names) {
            values[each.alias.empty() ? each.name : each.alias] = nullptr;
        }
    }
}

void Constants::noteBindings(const ast::Expression &expression) {
    if (const auto *named = expression.as<ast::NamedValue>()) {
        values[named->name] = nullptr;
    }
    std::visit(
        [this](const auto &node) {
            if constexpr (requires { node.parameters; }) {
                noteVarying(node.parameters);
            } else if constexpr (requires { node.clauses; }) {
                for (const ast::Comprehension::Clause &clause : node.clauses) {
                    noteVarying(*clause.target);
                }
            } else if constexpr (requires { node.cases; }) {
                for (const ast::Case &each : node.cases) {
                    noteVarying(*each.pattern);
                }
            }
        },
        expression.node);
}

std::optional<std::string> Constants::textOf(const ast::Expression &expression) const {
    int budget = 200; // `a = a + a` never ends, and a chain of doublings hardly does.
    return evaluate(expression, budget);
}

std::optional<std::string> Constants::joined(const std::vector<const ast::Expression *> &parts,
                                             std::string_view between, int &budget) const {
    std::string whole;
    for (const ast::Expression *part : parts) {
        const std::optional<std::string> text = evaluate(*part, budget);
        if (!text) {
            return std::nullopt;
        }
        // os.path.join starts again at an absolute part.
        if (!between.empty() && text->starts_with(between)) {
            whole.clear();
        }
        whole += (whole.empty() || whole.ends_with(between) ? "" : std::string(between)) + *text;
    }
    return whole;
}

std::optional<std::string> Constants::argumentAt(const ast::Expression &index, int first) const {
    int position = -1;
    if (const auto *number = index.as<ast::IntLiteral>()) {
        std::from_chars(number->digits.data(), number->digits.data() + number->digits.size(), position,
                        number->base);
    }
    position -= first;
    return position >= 0 && position < std::ssize(arguments) ? std::optional(arguments[position])
                                                             : std::nullopt;
}

std::optional<std::string> Constants::evaluate(const ast::Expression &expression, int &budget) const {
    if (--budget < 0) {
        return std::nullopt;
    }
    std::vector<const ast::Expression *> parts;
    const auto gather = [&](const ast::Expression &part) { parts.push_back(&part); };
    if (const auto *literal = expression.as<ast::StringLiteral>()) {
        return literal->value;
    }
    if (const auto *name = expression.as<ast::Name>()) {
        const auto found = values.find(name->name);
        return found == values.end() || found->second == nullptr ? std::nullopt
                                                                 : evaluate(*found->second, budget);
    }
    const auto *binary = expression.as<ast::Binary>();
    const auto *field = expression.as<ast::FormattedValue>();
    if (expression.as<ast::Interpolation>() != nullptr ||
        (binary != nullptr && binary->op == ast::BinaryOperator::Add) ||
        (field != nullptr && field->conversion == 0 && !field->format)) {
        forEachChild(expression, gather);
        return joined(parts, "", budget);
    }
    if (const auto *item = expression.as<ast::Subscript>();
        item != nullptr && pipeline::lastName(*item->object) == "argv") {
        return argumentAt(*item->index, 1);
    }
    const auto *call = expression.as<ast::Call>();
    if (call == nullptr || call->arguments.empty()) {
        return std::nullopt;
    }
    const auto *method = call->callee->as<ast::Attribute>();
    const std::string_view callee = pipeline::lastName(*call->callee);
    if (callee == "args") {
        return argumentAt(*call->arguments.front().value, 0);
    }
    if (method != nullptr && callee == "+") {
        gather(*method->object);
    } else if (method == nullptr || callee != "join" || pipeline::lastName(*method->object) != "path") {
        return std::nullopt;
    }
    for (const ast::Argument &argument : call->arguments) {
        gather(*argument.value);
    }
    return joined(parts, callee == "join" ? "/" : "", budget);
}

} // namespace stagelight::submit
