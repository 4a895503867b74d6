#include "engine/eval/scala/ScalaCompiler.h"

#include "engine/eval/scala/Compilation.h"
#include "engine/syntax/Walk.h"

namespace stagelight {

std::unique_ptr<ModuleCode> compileScala(const ast::Body &program, const ScalaSemantics &scala) {
    auto module = std::make_unique<ModuleCode>();
    scalac::Compilation(*module, scala).compileModule(program);
    return module;
}

namespace scalac {
namespace {

bool extendsApp(const ast::ClassDefinition &object) {
    return std::ranges::any_of(
        object.bases, [](const ast::Argument &base) { return CallChain(*base.value).name() == "App"; });
}

const ast::FunctionDefinition *mainIn(const ast::Body &body) {
    for (const ast::Statement &statement : body) {
        if (const auto *def = statement.as<ast::FunctionDefinition>(); def && def->name == "main") {
            return def;
        }
    }
    return nullptr;
}

} // namespace

void Compilation::compileModule(const ast::Body &program) {
    survey(program);
    const Entered top(*this);
    Hoisted hoisted;
    declare(program, nullptr, hoisted);
    node::Stmts statements = compileStatements(program, {}, hoisted);
    statements.push_back(compileEntryPoint(program));
    statements.insert(statements.begin(), finish(std::move(hoisted)));
    statements.insert(statements.begin(), node::block(std::move(packageImports)));
    if (mistake) {
        statements.insert(statements.begin(), node::statement([found = *mistake](Frame &) -> Flow {
                              throw ProgramError(found);
                          }));
    }
    scopes.function().body = node::block(std::move(statements));
    scopes.closeFunction();
}

void Compilation::survey(const ast::Body &body) {
    for (const ast::Statement &statement : body) {
        if (const auto *def = statement.as<ast::FunctionDefinition>()) {
            parametersByName.emplace(def->name, &def->parameters);
        } else if (const auto *type = statement.as<ast::ClassDefinition>()) {
            parametersByName.emplace(type->name, &type->parameters);
        }
        forEachExpression(statement, [this](const ast::Expression &part) { survey(part); });
        forEachBody(statement, [this](const ast::Body &inner) { survey(inner); });
    }
}

void Compilation::survey(const ast::Expression &expression) {
    if (const auto *block = expression.as<ast::Block>()) {
        survey(block->body);
    } else {
        forEachChild(expression, [this](const ast::Expression &part) { survey(part); });
    }
}

StmtPtr Compilation::compileEntryPoint(const ast::Body &program) {
    const auto start = [&](Symbol &main, const ast::FunctionDefinition &definition, Span span) {
        node::Use use{.lists = std::vector<std::vector<node::Argument>>(1), .span = span};
        useSymbol(use, main);
        if (!definition.parameters.empty()) {
            use.lists[0].push_back({.value = node::expression([&scala = scala](Frame &) {
                                        return callWith(scala.builtin("args"));
                                    })});
        }
        return node::evaluate(node::use(std::move(use)));
    };
    // A script that has statements of its own calls what it wants itself.
    if (std::ranges::any_of(program, &ast::Statement::as<ast::ExpressionStatement>)) {
        return node::block({});
    }
    for (const ast::Statement &statement : program) {
        const auto *object = statement.as<ast::ClassDefinition>();
        if (!object || object->kind != ast::ClassDefinition::Kind::Object) {
            continue;
        }
        Symbol &symbol = *declared.at(&statement);
        if (const ast::FunctionDefinition *main = mainIn(object->body)) {
            return start(*resolveMember(symbol, "main"), *main, statement.header);
        }
        if (extendsApp(*object)) {
            return node::evaluate(afterStarting(&symbol, load(symbol, statement.header)));
        }
    }
    const ast::FunctionDefinition *main = mainIn(program);
    return main ? start(resolve("main"), *main, program.front().header) : node::block({});
}

void Compilation::reject(Span span, std::string message, std::string hint) {
    if (!mistake || span.begin < mistake->span.begin) {
        mistake = {.span = span, .name = "error", .message = std::move(message), .hint = std::move(hint)};
    }
}

} // namespace scalac
} // namespace stagelight
