#pragma once

#include "engine/eval/Scopes.h"
#include "engine/eval/scala/ScalaNodes.h"
#include "engine/eval/scala/ScalaSemantics.h"
#include "engine/eval/scala/ScalaSignature.h"
#include "engine/eval/scala/Symbols.h"

#include <algorithm>

namespace stagelight {
class ClassShape;
}

namespace stagelight::scalac {

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

inline bool isCapitalized(std::string_view name) {
    return !name.empty() && name.front() >= 'A' && name.front() <= 'Z';
}

/// A call taken apart: `head(list)(list)`.
struct CallChain {
    explicit CallChain(const ast::Expression &expression);
    /// The name that the head ends with, if any.
    std::string_view name() const;
    std::span<const ast::TypeName> typeArguments() const;
    Span span() const;

    const ast::Expression *head;
    std::vector<const ast::Call *> calls;
};

const ast::TypeName &typeOfBase(const ast::Expression &base);
/// Those of a def, a val or a var.
std::vector<std::string> namesDefinedBy(const ast::Statement &statement);
/// The names that a pattern binds.
std::vector<std::string> bindersOf(const ast::Expression &pattern);
/// Whether a pattern only names a value, or the items of tuples.
bool onlyNamesParts(const ast::Expression &pattern);
/// The expression inside braces that hold nothing else.
const ast::Expression &withoutBraces(const ast::Expression &expression);

/// The state of compiling one Scala file. Its members are defined by subject in the files beside this one.
class Compilation {
public:
    Compilation(ModuleCode &module, const ScalaSemantics &scala)
        : module(module), scala(scala), scopes(module, scala) {}
    void compileModule(const ast::Body &program);

private:
    /// What becomes of a statement's value.
    struct Sink {
        bool keeps = false;  ///< It goes to Frame::result.
        bool flows = false;  ///< Flow::Return from here reaches the def.
        bool isTail = false; ///< It is the def's result, with nothing left to do.
        ast::TypeName expected;
        std::optional<Kind> widened; ///< What a narrower number becomes, where no type is declared.

        Sink discarding() const { return {.flows = flows}; }
    };
    /// The definitions of a block, which are all made before its first statement.
    struct Hoisted {
        node::Stmts functions;
        std::vector<std::pair<int, StmtPtr>> classes; ///< With their depth of inheritance.
        std::vector<Symbol *> symbols;
    };
    struct OpenDef {
        const Code *code = nullptr;
        const ast::FunctionDefinition *definition = nullptr;
        const Symbol *symbol = nullptr; ///< Null for a method.
        std::string tokenKey;
        bool returnsFromAfar = false;
    };
    struct FunctionHeader {
        ScalaSignature::Form form = ScalaSignature::Form::Lambda;
        std::string name = "<function>";
        std::span<const ast::Parameter> parameters;
        int lists = 1;
        const Symbol *self = nullptr;
        std::span<const ast::TypeName> expectedTypes; ///< For parameters that declare none.
    };
    using Statements = std::span<const ast::Statement>;
    using Binder = std::function<TargetPtr(const std::string &)>;

    /// Makes a scope current while it lives.
    class Entered {
    public:
        explicit Entered(Compilation &compilation) : Entered(compilation, compilation.newScope()) {}
        Entered(Compilation &compilation, Scope &inner)
            : current(compilation.scope), outer(std::exchange(current, &inner)) {}
        ~Entered() { current = outer; }
        Entered(const Entered &) = delete;
        Entered &operator=(const Entered &) = delete;

    private:
        Scope *&current;
        Scope *outer;
    };

    // ScalaCompiler.cpp
    void survey(const ast::Body &body);
    void survey(const ast::Expression &expression);
    StmtPtr compileEntryPoint(const ast::Body &program);
    /// Notes a mistake that Scala's compiler would report. The first is raised before anything runs.
    void reject(Span span, std::string message, std::string hint = {});

    // Names.cpp
    Scope &newScope();
    Symbol &newSymbol(Symbol::Kind kind, const std::string &name);
    /// With a variable in the open function.
    Symbol &newVariable(Symbol::Kind kind, const std::string &name, ast::TypeName type = {});
    /// The same, visible from here on.
    Symbol &define(Symbol::Kind kind, const std::string &name, ast::TypeName type = {});
    Symbol &memberSymbol(Symbol &receiver, const std::string &name);
    Reference reference(Symbol &symbol);
    /// What a name or path means, if the compiler can tell. An undefined name is a Global.
    Symbol *resolve(const ast::Expression &expression);
    Symbol &resolve(const std::string &name);
    Symbol *resolveMember(Symbol &object, const std::string &name);
    /// The symbol's value; for a Def, the function itself.
    ExprPtr load(Symbol &symbol, Span span);
    ExprPtr loadVariable(Symbol &symbol, Span span);
    ExprPtr afterStarting(Symbol *space, ExprPtr value);

    // StaticTypes.cpp
    Symbol *resolveType(const std::string &dotted, const Scope &from);
    ast::TypeName expand(const ast::TypeName &type, int depth = 0);
    /// The type where the text alone makes it plain; otherwise nameless.
    ast::TypeName evidentType(const ast::Expression &expression);
    ast::TypeName evidentResult(const CallChain &chain);
    /// The type to which numeric branches of different types are widened.
    ast::TypeName commonNumber(std::span<const ast::Expression *const> branches);
    ast::TypeName expectedArgument(const CallChain &chain, const Symbol *callee,
                                   const ast::TypeName &receiver, std::size_t list, std::size_t position);
    ExprPtr compileTypeArguments(std::span<const ast::TypeName> types, Span span);

    // CompileExpressions.cpp
    /// `expected` guides literals. compileAs() also converts the result to it.
    ExprPtr compile(const ast::Expression &whole, const ast::TypeName &expected = {});
    ExprPtr compileAs(const ast::Expression &expression, const ast::TypeName &type);
    ExprPtr compileTuple(std::span<const ast::Expression *const> items, const ast::TypeName &expected);
    ExprPtr compileUnary(const ast::Unary &unary, Span span);
    ExprPtr compileLogical(const ast::Logical &logical, Span span);
    ExprPtr compileText(const ast::Interpolation &interpolation);
    ExprPtr tupleItem(ExprPtr tuple, int index, Span span);

    // CompileCalls.cpp
    ExprPtr compileUse(const ast::Expression &expression, const ast::TypeName &expected,
                       bool wantsFunction = false);
    ExprPtr compileSpecialForm(const CallChain &chain, const ast::TypeName &expected);
    /// Each fills in who is called. The first returns the symbol, if there is one.
    Symbol *chooseCallee(node::Use &use, const CallChain &chain);
    void useSymbol(node::Use &use, Symbol &symbol);
    void useMember(node::Use &use, ExprPtr object, const std::string &name, Symbol *receiver = nullptr);
    void useSuper(node::Use &use, const std::string &name);
    void addArguments(node::Use &use, const CallChain &chain, const Symbol *callee,
                      const ast::TypeName &expected);
    bool passesByName(std::string_view method, const ast::Argument &argument, std::size_t list,
                      std::size_t position) const;
    ExprPtr compileArgument(const ast::Expression &argument, std::string_view method,
                            const ast::TypeName &expected);
    ExprPtr callMember(ExprPtr object, const std::string &name, ExprPtr argument, Span span);
    void noteChanged(Symbol *receiver);

    // CompileImplicits.cpp
    ast::TypeName implicitType(const ast::Assignment &definition);
    void addImplicits(node::Use &use, std::string_view method);
    ExprPtr loadImplicit(Symbol &symbol, Span span);
    /// One ordering, which uses the first of these that is for the values compared.
    ExprPtr loadOrderings(std::span<Symbol *const> orderings, Span span);

    // CompileStatements.cpp
    StmtPtr compileInto(const ast::Expression &expression, const Sink &sink, Span reported = {});
    StmtPtr compileBlock(Statements body, const Sink &sink);
    node::Stmts compileStatements(Statements body, const Sink &sink, Hoisted &hoisted);
    StmtPtr compileStatement(const ast::Statement &statement, const Sink &sink, Hoisted &hoisted);
    StmtPtr compileIf(const ast::Conditional &choice, const Sink &sink);
    Sink withCommonNumber(Sink sink, std::span<const ast::Expression *const> branches);
    StmtPtr compileLeaf(const ast::Expression &expression, const Sink &sink, Span reported);
    StmtPtr compileWhile(const ast::While &loop, const Sink &sink);
    StmtPtr compileReturn(const ast::Return &exit, const Sink &sink, Span span);
    StmtPtr compileTailCall(const ast::Expression &expression);
    static StmtPtr keepUnit();

    // CompileAssignments.cpp
    StmtPtr compileValue(const ast::Statement &statement, const Binder &members, Hoisted &hoisted);
    StmtPtr compileAssignment(const ast::Assignment &assignment, Span span);
    /// Null unless the call is `target op= value` with a target that could be assigned to.
    ExprPtr compileUpdate(const CallChain &chain);

    // Declarations.cpp
    /// Gives symbols to whatever may be used before its definition. Only an object's vals may.
    void declare(Statements body, Symbol *owner, Hoisted &hoisted);
    void declareValue(const ast::Statement &statement, Symbol *owner, Hoisted &hoisted);
    void declareDef(const ast::Statement &statement, Symbol *owner, Hoisted &hoisted);
    void declareClass(const ast::Statement &statement, Hoisted &hoisted);
    Symbol &declareHoisted(Symbol::Kind kind, const std::string &name, Hoisted &hoisted);
    StmtPtr finish(Hoisted hoisted);

    // CompileFunctions.cpp
    ExprPtr compileFunction(const FunctionHeader &header, const std::function<ExprPtr()> &compileBody);
    void addParameter(const ast::Parameter &parameter, Symbol &symbol, node::Stmts &prologue);
    ExprPtr compileLambda(const ast::Lambda &lambda, const ast::TypeName &expected, bool mayBePartial);
    ExprPtr compileDef(const ast::FunctionDefinition &definition, const Symbol *symbol, const Symbol *self);
    ExprPtr compileDefBody(const ast::FunctionDefinition &definition);
    void hoistDef(const ast::Statement &statement, Hoisted &hoisted);
    ExprPtr delay(const ast::Expression &expression, const ast::TypeName &type, bool once);
    /// A function of one parameter, which `compileBody` is given.
    ExprPtr compileCaseFunction(ScalaSignature::Form form,
                                const std::function<ExprPtr(Symbol &)> &compileBody);
    ExprPtr compileFor(const ast::ForExpression &loop, std::size_t clause);
    ExprPtr compileClauses(const ast::ForExpression &loop, std::size_t clause, Symbol &item, bool &filters);

    // CompilePatterns.cpp
    node::PatternPtr compilePattern(const ast::Expression &pattern, const Binder &bind);
    node::PatternPtr compilePattern(const ast::Expression &pattern);
    node::PatternPtr compileExtraction(const ast::Call &call, const Binder &bind, Span span);
    node::PatternPtr compileTypeTest(const ast::TypeName &written, Span span);
    ExprPtr compileIsInstance(ExprPtr value, const ast::TypeName &type, Span span);
    node::Cases compileCases(const std::vector<ast::Case> &cases, const Sink &sink);
    StmtPtr compileMatch(const ast::Match &match, ExprPtr subject, const Sink &sink, int querySlot,
                         Span span);
    /// For a pattern that onlyNamesParts().
    void defineParts(const ast::Expression &pattern, const Symbol &whole, std::vector<int> path);

    // CompileClasses.cpp
    void compileClass(const ast::Statement &statement, Hoisted &hoisted);
    void compileNamespace(Symbol &space, Hoisted &hoisted);
    void hoistClass(Symbol &type, Symbol *object, Span span, Hoisted &hoisted);
    /// Makes the members of a class and its ancestors selections from `receiver`. Returns its depth.
    int exposeMembers(const Symbol &type, Symbol &receiver, int level = 0);
    ExprPtr loadParent(const ast::Expression &base);
    ExprPtr loadType(const ast::TypeName &written, Span span);
    Value describeClass(const ast::ClassDefinition &definition);

    // CompileConstructors.cpp
    /// `imports` becomes the scope that holds what the body imports.
    ExprPtr compileConstructor(const ast::ClassDefinition &definition, Symbol &self, Scope *&imports);
    TargetPtr fieldTarget(Symbol &self, const std::string &name);
    StmtPtr compileParentCall(ExprPtr parent, const CallChain &arguments, Symbol &self);
    node::Stmts compileClassBody(const ast::ClassDefinition &definition, Symbol &self);
    ExprPtr compileOtherConstructor(const ast::FunctionDefinition &definition, Symbol &type, Symbol &self);
    ExprPtr compileLazyMember(const ast::Assignment &definition, const std::string &name, Symbol &self);

    // CompileImports.cpp
    StmtPtr compileImport(const ast::Import &import, Span span);
    void importMembers(const ast::Import &import, Symbol &source);
    std::shared_ptr<Wildcard> addWildcard(const ast::Import &import, std::string dotted);
    /// The full names that a path may stand for here.
    std::vector<std::string> fullNames(const std::string &path);
    Symbol &importedSymbol(const std::string &path);
    ExprPtr loadGlobal(const Symbol &symbol, Span span);
    /// The visible names that an undefined one may be a misspelling of.
    std::vector<std::string> similarNames(const std::string &name);

    Value text(std::string_view literal) { return module.share(Value::string(literal)); }

    ModuleCode &module;
    const ScalaSemantics &scala;
    Scopes scopes;
    std::deque<Symbol> symbols;
    std::deque<Scope> allScopes;
    Scope *scope = nullptr;
    std::map<const ast::Statement *, Symbol *> declared;
    std::vector<OpenDef> defs;
    /// The classes whose bodies are being compiled, and the `this` of each.
    std::vector<std::pair<Symbol *, Symbol *>> classes;
    /// Imports from packages, which are done before the program starts.
    node::Stmts packageImports;
    std::map<std::string, Symbol *> importedPaths;
    std::map<std::string, std::vector<std::string>> spellingHints;
    int wildcardCount = 0;
    std::optional<Diagnostic> mistake;

    /// The parameters of every def and class, by its name: which one a call means is only known when it runs.
    std::multimap<std::string, const std::vector<ast::Parameter> *, std::less<>> parametersByName;
};

} // namespace stagelight::scalac
