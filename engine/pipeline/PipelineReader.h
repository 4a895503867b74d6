#pragma once

#include "engine/pipeline/Pipeline.h"
#include "engine/pipeline/Program.h"

#include <functional>
#include <set>

namespace stagelight::pipeline {

/// Follows RDDs through a program's variables, in the order in which it would run.
class PipelineReader {
public:
    explicit PipelineReader(const std::shared_ptr<const Program> &parsed);
    Pipeline read() &&;

private:
    static constexpr int notAnRdd = -1;
    using Variable = std::pair<std::string, int>; ///< Its name and its scope.
    using Inputs = std::vector<Block::Input>;

    // ReadStatements.cpp
    void readBody(const ast::Body &body, bool takesStatements);
    void readSimple(const ast::Statement &statement);
    void readCompound(const ast::Statement &statement);
    void readHeader(const ast::Statement &statement, bool splittable);
    void readClauses(const ast::Statement &statement);
    void readFunction(const ast::Statement &statement, const ast::FunctionDefinition &function);
    void noteFunction(const ast::Statement &statement, Holder result);
    void readChoice(const ast::Statement &statement, const ast::If &choice);
    void readBranches(const std::function<void()> &first, const std::function<void()> &second);
    void readFrame(Span header, const ast::Body &body, std::string_view title = {},
                   bool takesStatements = true);
    int readBlock(const ast::Expression &expression, const ast::Block &block);
    /// Takes back what was added since there were so many blocks and frames, if it is only code.
    bool dropIfOnlyCode(std::size_t blockCount, std::size_t frameCount);
    void bind(const ast::Expression &target, int block, const ast::Expression &value);
    void bindParts(const ast::Expression &target, int block, const ast::Expression &value);
    void addCode(int follows);
    void chooseHome();

    // ReadExpressions.cpp
    /// Adds the blocks of an expression. Returns the one whose result it evaluates to, if it does.
    /// `expected` is what the way in which the value is used says that it must be.
    int readValue(const ast::Expression &expression, bool splittable, Holder expected = Holder::Nothing);
    int readName(const ast::Expression &expression, Holder expected);
    int readMethodCall(const ast::Expression &expression, const MethodCall &method, bool splittable,
                       Holder expected);
    /// `receiver` is the block that it works on, which has been read.
    int addCall(const BlockType &type, const ast::Expression &expression, const MethodCall &method,
                int receiver, bool splittable);
    Inputs readArguments(const MethodCall &method, bool splittable, const BlockType *type);
    Inputs readParts(const ast::Expression &expression, bool splittable);
    int readOther(const ast::Expression &expression, bool splittable, Holder expected);
    Holder knownResult(const ast::Expression &expression, const Inputs &inputs) const;
    int addGiven(const ast::Expression &expression, Holder holder, Inputs inputs, bool splittable);
    int add(Block block, const ast::Expression &expression, bool splittable);

    // ReadFrames.cpp
    /// Reads a block of several calls, such as `groupBy("a").count()`. None if the expression is no such
    /// block.
    std::optional<int> readFrameChain(const ast::Expression &expression, const MethodCall &method,
                                      bool splittable);
    bool holdsFrame(const ast::Expression &expression) const;
    void chooseSession();

    Variable variableAt(const std::string &name, Span span) const;
    Holder resultOf(int block) const {
        return block == notAnRdd ? Holder::Nothing : pipeline.blocks[block].gives;
    }

    const Program &program;
    Pipeline pipeline;
    std::map<Variable, int> variables;   ///< Those that hold an RDD, with its block.
    std::map<Variable, Holder> declared; ///< Those that are known to, but have no block yet.
    std::map<std::string, Holder> rddFunctions;
    std::set<std::string> contexts;
    std::map<std::string, Place> sessions; ///< With where each is made, unless it is a parameter.
    /// What was read to learn that a chain is not a DataFrame's, and must not be read twice.
    std::pair<const ast::Expression *, int> readAhead;
    Place place;
    int frame = -1;
    int returned = notAnRdd;
    /// In a Scala body without braces, which has no room for another statement. `place` stays outside it.
    bool isConfined = false;
};

} // namespace stagelight::pipeline
