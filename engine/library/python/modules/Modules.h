#pragma once

#include "engine/library/python/Objects.h"

/// The standard modules. Each function fills its module, once, when a program first imports it.
namespace stagelight::py {

class StandardModule final : public Module {
public:
    using Module::Module;

    /// A member that can change, such as `sys.argv`: the driver and each task make their own.
    void addPerRun(std::string_view member, Value (*make)());
    void addTypes(std::initializer_list<const Type *> types);
    std::vector<std::string> memberNames() const override;
    Value attribute(const Value &member) override;

private:
    std::vector<std::pair<std::string_view, Value (*)()>> perRun;
};

const Type &dequeType();

void defineFuture(StandardModule &module);
void defineArgparse(StandardModule &module);
void defineBisect(StandardModule &module);
void defineCodecs(StandardModule &module);
void defineCollections(StandardModule &module);
void defineContextlib(StandardModule &module);
void defineCopy(StandardModule &module);
void defineCsv(StandardModule &module);
void defineDataclasses(StandardModule &module);
void defineDateTime(StandardModule &module);
void defineFunctools(StandardModule &module);
void defineGlob(StandardModule &module);
void defineHeapq(StandardModule &module);
void defineIo(StandardModule &module);
void defineItertools(StandardModule &module);
void defineJson(StandardModule &module);
void defineLogging(StandardModule &module);
void defineMath(StandardModule &module);
void defineOperator(StandardModule &module);
void defineOs(StandardModule &module);
void defineOsPath(StandardModule &module);
void definePathlib(StandardModule &module);
void definePprint(StandardModule &module);
void defineRandom(StandardModule &module);
void defineRe(StandardModule &module);
void defineShutil(StandardModule &module);
void defineStatistics(StandardModule &module);
void defineString(StandardModule &module);
void defineSys(StandardModule &module);
void defineTempfile(StandardModule &module);
void defineTime(StandardModule &module);
void defineTyping(StandardModule &module);
void defineUnicodeData(StandardModule &module);
void defineWarnings(StandardModule &module);

} // namespace stagelight::py
