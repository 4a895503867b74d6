#include "engine/api/Program.h"
#include "engine/api/scala/ScalaSpark.h"
#include "engine/api/scala/Scalding.h"
#include "engine/eval/Unavailable.h"
#include "engine/eval/scala/ScalaCompiler.h"
#include "engine/library/scala/Scala.h"
#include "engine/syntax/scala/ScalaParser.h"

namespace stagelight {
namespace {

class ScalaProgram final : public Program {
public:
    const Language &language() const override { return scala(); }
    ParseResult parse(std::string_view text) const override { return parseScala(text); }
    std::unique_ptr<ModuleCode> compile(const ast::Body &statements) const override {
        return compileScala(statements, scala());
    }

    Value importModule(std::string_view name) override {
        for (const auto find : {scalaPackage, sparkPackage}) {
            if (Value package = find(name); package.isBound()) {
                return package;
            }
        }
        return make<Unavailable>(std::string(name));
    }

    void predefine(Globals &globals) const override {
        setGlobal(globals, "TypedPipe", Value(*scalaBinding().pipeType));
        setGlobal(globals, "TextLine", textLineFunction());
    }
};

} // namespace

std::unique_ptr<Program> makeScalaProgram() {
    return std::make_unique<ScalaProgram>();
}

} // namespace stagelight
