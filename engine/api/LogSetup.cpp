#include "engine/api/LogSetup.h"

#include "engine/eval/Runtime.h"
#include "engine/value/Serialization.h"

namespace stagelight {
namespace {

class LogSetup final : public Object {
public:
    explicit LogSetup(std::string path) : path(std::move(path)) {}

    Value attribute(const Value &name) override {
        const std::string_view member = name.asString();
        return member.starts_with("__") ? Value() : logSetup(path + "." + std::string(member));
    }
    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override {
        if (path.find("log4j") == std::string::npos && path.find("slf4j") == std::string::npos) {
            unsupported("calling into the JVM (" + path + ")");
        }
        Runtime &runtime = Runtime::current();
        if ((path.ends_with(".warn") || path.ends_with(".error") || path.ends_with(".fatal")) &&
            !arguments.positional.empty()) {
            runtime.console.error(runtime.language.toText(arguments.positional.front()) + "\n");
        }
        return logSetup("log4j");
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) { return logSetup(std::string(in.readText())); });
        out.writeText(path);
    }

private:
    std::string path;
};

} // namespace

Value logSetup(std::string path) {
    return make<LogSetup>(std::move(path));
}

} // namespace stagelight
