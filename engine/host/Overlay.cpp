#include "engine/host/Paths.h"
#include "engine/host/Storage.h"

#include <chrono>
#include <map>
#include <set>

namespace stagelight {

namespace fs = std::filesystem;

namespace {

/// Hidden, so that no program can write to an overlay's folder.
constexpr const char *overlayPrefix = ".stagelight-overlay-";

/// A process that was killed leaves its folder behind. No overlay is in use a day after its last new file.
void removeStaleOverlays() {
    const fs::file_time_type stale = fs::file_time_type::clock::now() - std::chrono::days(1);
    for (const fs::path &path : contentsOf(fs::temp_directory_path())) {
        std::error_code error;
        if (textOfPath(path.filename()).starts_with(overlayPrefix) &&
            fs::last_write_time(path, error) < stale) {
            fs::remove_all(path, error);
        }
    }
}

class Overlay final : public Storage {
public:
    explicit Overlay(const std::vector<std::string> &absent) {
        for (const std::string &path : absent) {
            redirects[pathFromText(path)] = fs::path();
        }
    }
    Overlay(const Overlay &) = delete;
    Overlay &operator=(const Overlay &) = delete;
    ~Overlay() override {
        std::error_code error;
        fs::remove_all(scratch, error);
    }

    fs::path locate(const fs::path &path) const override {
        for (fs::path above = path; !redirects.empty() && above.has_relative_path();
             above = above.parent_path()) {
            if (const auto found = redirects.find(above); found != redirects.end()) {
                return found->second.empty() ? fs::path() : rebased(path, above, found->second);
            }
        }
        return path;
    }

    std::vector<fs::path> contents(const fs::path &folder) const override {
        std::set<fs::path> merged;
        for (const fs::path &path : contentsOf(locate(folder))) {
            if (scratch.empty() || path.filename() != scratch.filename()) {
                merged.insert(folder / path.filename());
            }
        }
        for (auto next = redirects.upper_bound(folder);
             next != redirects.end() && isWithin(next->first, folder); ++next) {
            if (next->second.empty()) {
                merged.erase(next->first);
            } else if (next->first.parent_path() == folder) {
                merged.insert(next->first);
            }
        }
        return {merged.begin(), merged.end()};
    }

    void takeOver(const fs::path &path, bool keepBytes) override {
        const fs::path place = newPlace(path);
        if (keepBytes && fs::exists(status(path))) {
            fs::copy_file(locate(path), place);
        }
        redirects[path] = place;
    }

    void makeFolder(const fs::path &path) override {
        const fs::path place = newPlace(path);
        fs::create_directory(place);
        redirects[path] = place;
    }

    void remove(const fs::path &path, bool /*precious*/) override {
        for (const auto &removed : extractWithin(redirects, path)) {
            if (!scratch.empty() && removed.mapped().parent_path() == scratch) {
                fs::remove(removed.mapped());
            }
        }
        redirects[path] = fs::path();
    }

    void rename(const fs::path &from, const fs::path &to, bool /*precious*/) override {
        redirects[to] = locate(from);
        for (const auto &moved : extractWithin(redirects, from)) {
            redirects[rebased(moved.key(), from, to)] = moved.mapped();
        }
        redirects[from] = fs::path();
    }

private:
    fs::path newPlace(const fs::path &path) {
        if (scratch.empty()) {
            removeStaleOverlays();
            scratch = makePrivateFolder(fs::temp_directory_path(), overlayPrefix);
        }
        return (scratch / std::to_string(++places)).replace_extension(path.extension());
    }

    /// Where the thing at a path really is: in `scratch`, where it was before a rename, or nowhere.
    /// The nearest entry at or above a path decides.
    std::map<fs::path, fs::path> redirects;
    fs::path scratch;
    std::uint64_t places = 0;
};

} // namespace

std::unique_ptr<Storage> openOverlay(const std::vector<std::string> &absent) {
    return std::make_unique<Overlay>(absent);
}

} // namespace stagelight
