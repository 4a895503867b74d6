#include "engine/api/Operations.h"

#include "engine/api/SparkMethods.h"

namespace stagelight {

std::vector<OperationInfo> sparkOperations(SourceLanguage language) {
    std::vector<OperationInfo> operations;
    const auto add = [&](const MethodTable &table, bool isOnContext) {
        for (const SparkMethod &method : table) {
            if (const char *parameters = method.parametersIn(language == SourceLanguage::Python)) {
                operations.push_back(
                    {method.name, parameters, method.description, method.example, isOnContext});
            }
        }
    };
    add(rddMethods(), false);
    add(contextMethods(), true);
    return operations;
}

std::string_view describeOperation(std::string_view name) {
    for (const MethodTable *table : {&rddMethods(), &contextMethods()}) {
        for (const SparkMethod &method : *table) {
            if (method.name == name) {
                return method.description;
            }
        }
    }
    return {};
}

} // namespace stagelight
