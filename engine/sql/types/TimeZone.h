#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace stagelight::sql {

/// A zone such as "Europe/Paris", "PST" or "+02:00". Times are microseconds since 1970. It belongs to one
/// thread.
class TimeZone {
public:
    /// Raises for a name that is unknown.
    explicit TimeZone(std::string_view name);
    static bool isRegion(std::string_view name);

    std::int64_t localFromUtc(std::int64_t time) const;
    /// Where the clocks change, the offset from before the change counts.
    std::int64_t utcFromLocal(std::int64_t time) const;

private:
    std::int64_t offsetAt(std::int64_t time) const;

    std::int64_t fixedSeconds = 0;
    std::shared_ptr<void *> calendar; ///< ICU's; null for a fixed offset.
};

} // namespace stagelight::sql
