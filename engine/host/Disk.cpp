#include "engine/host/Paths.h"
#include "engine/host/Storage.h"
#include "engine/host/Trash.h"

#include <fmt/format.h>

#include <fstream>
#include <set>

namespace stagelight {

namespace fs = std::filesystem;

namespace {

class Disk final : public Storage {
public:
    Disk(Notify notice, Notify made) : notice(std::move(notice)), made(std::move(made)) {}

    fs::path locate(const fs::path &path) const override { return path; }
    std::vector<fs::path> contents(const fs::path &folder) const override { return contentsOf(folder); }

    void takeOver(const fs::path &path, bool keepBytes) override {
        const fs::file_status before = status(path);
        if (!fs::exists(before)) {
            noteMade(path);
            return;
        }
        touched.insert(path);
        // The program gets a new file, so a hard link to the old one never sees its writes.
        const fs::path kept = trash.move(path);
        report(path, kept, keepBytes ? "added to" : "replaced");
        if (keepBytes) {
            fs::copy_file(kept, path);
        } else {
            std::ofstream(path).close();
            fs::permissions(path, before.permissions() & fs::perms::all);
        }
    }

    void makeFolder(const fs::path &path) override {
        if (fs::create_directory(path)) {
            noteMade(path);
        }
    }

    void remove(const fs::path &path, bool precious) override {
        touched.insert(path);
        if (precious) {
            report(path, trash.move(path), "deleted");
        } else {
            fs::remove_all(path);
        }
    }

    void rename(const fs::path &from, const fs::path &to, bool precious) override {
        // Moving a file to the temporary folder is as good as deleting it.
        if (precious) {
            report(from, trash.copy(from), "moved");
        }
        moveOnDisk(from, to);
        touched.insert(from);
        noteMade(to);
    }

private:
    void noteMade(const fs::path &path) {
        for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
            if (touched.contains(above)) {
                return;
            }
        }
        touched.insert(path);
        made(textOfPath(path));
    }

    void report(const fs::path &path, const fs::path &kept, std::string_view change) {
        constexpr int mostNotices = 5;
        if (++changes <= mostNotices) {
            notice(fmt::format("The program {} '{}'. What was there is kept in '{}'.", change,
                               textOfPath(path), textOfPath(kept)));
        } else if (changes == mostNotices + 1) {
            notice(fmt::format("The program changed more files. What was there is kept under '{}'.",
                               textOfPath(Trash::folder())));
        }
    }

    Notify notice;
    Notify made;
    std::set<fs::path> touched; ///< What is at or under these is no longer as it was before the run.
    Trash trash;
    int changes = 0;
};

} // namespace

std::unique_ptr<Storage> openDisk(Notify notice, Notify made) {
    return std::make_unique<Disk>(std::move(notice), std::move(made));
}

} // namespace stagelight
