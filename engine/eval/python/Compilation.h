#pragma once

#include "engine/eval/Expressions.h"
#include "engine/eval/Scopes.h"
#include "engine/eval/Statements.h"

namespace stagelight {

struct BoundNames;

/// The state of compiling one Python file. Its members are defined by subject in the files beside this one.
class PythonCompilation {
public:
    PythonCompilation(ModuleCode &module, const PythonSemantics &python, std::uint32_t spanOffset)
        : module(module), python(python), scopes(module, python), spanOffset(spanOffset) {}
    void compileModule(const ast::Body &program);

private:
    // CompileExpressions.cpp
    ExprPtr compile(const ast::Expression &expression);
    ExprPtr compileOrNone(const ast::ExpressionPtr &expression);
    ExprPtr compileText(const ast::Expressions &parts);
    ExprPtr compileField(const ast::FormattedValue &field, Span span);
    ExprPtr compileComparison(const ast::Comparison &comparison, Span span);
    ExprPtr compileSubscript(const ast::Subscript &subscript, Span span);
    ExprPtr compileCall(const ast::Call &call);
    std::vector<node::Argument> compileArguments(const std::vector<ast::Argument> &arguments);

    // CompileCollections.cpp
    ExprPtr compileCollection(const ast::Collection &collection, Span span);
    ExprPtr compileDictionary(const ast::Dictionary &dictionary, Span span);
    ExprPtr compileComprehension(const ast::Comprehension &comprehension, Span span);
    ExprPtr compileGeneratorExpression(const ast::Comprehension &comprehension);
    StmtPtr compileClauses(std::span<const ast::Comprehension::Clause> clauses, ExprPtr iterable,
                           const std::function<StmtPtr()> &innermost);

    // CompileAssignments.cpp
    TargetPtr compileTarget(const ast::Expression &target, bool isFresh = false);
    TargetPtr storeName(const std::string &name, bool isFresh = false);
    StmtPtr compileAssignment(const ast::Assignment &assignment);
    StmtPtr compileAugmented(const ast::AugmentedAssignment &assignment, Span span);
    StmtPtr compileDelete(const ast::Expressions &targets);
    void noteChanged(const ast::Expression &object);

    // CompileStatements.cpp
    StmtPtr compile(const ast::Statement &statement);
    StmtPtr compile(const ast::Body &body);
    StmtPtr compileIfAny(const ast::Body &body);
    StmtPtr compileYield(const ast::Yield &yield, TargetPtr sent, Span span);
    StmtPtr compileTry(const ast::Try &attempt, Span span);
    StmtPtr compileWith(std::span<const ast::With::Item> items, const ast::Body &body);

    // CompileDefinitions.cpp
    ExprPtr compileFunction(const std::string &name, const std::vector<ast::Parameter> &parameters,
                            const std::function<void(Code &)> &compileBody);
    ExprPtr compileLambda(const ast::Lambda &lambda);
    StmtPtr compileDefinition(const ast::FunctionDefinition &definition);
    StmtPtr compileClass(const ast::ClassDefinition &definition, Span span);
    StmtPtr define(const std::string &name, ExprPtr value, const ast::Expressions &decorators);
    void declareLocals(const BoundNames &names);

    // CompileImports.cpp
    StmtPtr compileImport(const ast::Import &import);

    Span place(Span span) const { return {span.begin + spanOffset, span.end + spanOffset}; }
    Value text(std::string_view literal) { return module.share(Value::string(literal)); }

    /// A class whose body is being compiled.
    struct OpenClass {
        const Code *enclosing = nullptr;
        std::vector<std::pair<std::string, Reference>> members;
    };

    ModuleCode &module;
    const PythonSemantics &python;
    Scopes scopes;
    std::uint32_t spanOffset;
    std::vector<OpenClass> classes;
};

} // namespace stagelight
