#include "engine/value/Dict.h"

#include "engine/value/ProgramError.h"

namespace stagelight {

Ref<Iterator> Dict::iterate() {
    return makeIterator([dict = Ref<Dict>(*this), size = table().size(),
                         position = std::size_t{0}](Value &key) mutable {
        if (dict->table().size() != size) {
            fail("RuntimeError", "dictionary changed size during iteration", "Loop over a copy: list(d).");
        }
        position = dict->table().skipErased(position);
        if (position >= dict->table().positions()) {
            return false;
        }
        key = dict->table().at(position++).key;
        return true;
    });
}

KeyTable Dict::lendTable() {
    KeyTable lent = std::exchange(table(), {});
    isLent = true;
    return lent;
}

void Dict::takeTableBack() const {
    own = recallTable();
    isLent = false;
}

} // namespace stagelight
