#include "engine/rdd/LineCounter.h"

#include "engine/rdd/LineReader.h"

namespace stagelight {

std::int64_t LineCounter::linesBefore(const FileEntry &file, std::uint64_t offset) {
    if (offset == 0) {
        return 0;
    }
    const std::scoped_lock lock(mutex);
    std::map<std::uint64_t, std::int64_t> &known = counted[file.path];
    known.emplace(0, 0);
    auto [start, lines] = *std::prev(known.upper_bound(offset));
    if (start < offset) {
        for (LineReader reader(file, start); reader.offset() < offset && reader.next();) {
            ++lines;
        }
    }
    return known[offset] = lines;
}

} // namespace stagelight
