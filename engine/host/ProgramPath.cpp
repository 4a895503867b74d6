#include "engine/host/ProgramPath.h"

#include "engine/host/Paths.h"

#include <algorithm>
#include <cctype>

namespace stagelight {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view clusterMount = "/dbfs";

/// In lower case, or empty. A single letter is a drive.
std::string schemeOf(std::string_view path) {
    std::string scheme;
    for (const unsigned char character : path) {
        if (!std::isalnum(character) && character != '+') {
            break;
        }
        scheme += static_cast<char>(std::tolower(character));
    }
    const std::string_view rest = path.substr(scheme.size());
    const bool known = scheme == "file" || scheme == "dbfs" || scheme == "hdfs";
    return scheme.size() > 1 && rest.starts_with(known ? ":" : "://") ? scheme : "";
}

bool startsWithDrive(std::string_view path) {
    return path.size() > 2 && std::isalpha(static_cast<unsigned char>(path[0])) && path[1] == ':' &&
           (path[2] == '/' || path[2] == '\\');
}

std::string normalName(const fs::path &path) {
    const fs::path normal = path.lexically_normal();
    return textOfPath(normal.has_filename() ? normal : normal.parent_path());
}

/// What follows `file:`, as a path. People write any number of slashes, and none names another computer.
std::string withoutFileAuthority(std::string_view rest) {
    if (rest.starts_with("//localhost/")) {
        rest.remove_prefix(std::string_view("//localhost").size());
    }
    const std::string_view bare = rest.substr(std::min(rest.find_first_not_of('/'), rest.size()));
    return bare.size() == rest.size() || startsWithDrive(bare) ? std::string(bare) : joinPath("/", bare);
}

} // namespace

ProgramPath::ProgramPath(std::string path, const fs::path &workingFolder) : written(std::move(path)) {
    const std::string scheme = schemeOf(written);
    std::string rest = written.substr(scheme.empty() ? 0 : scheme.size() + 1);
    if (scheme == "file") {
        rest = withoutFileAuthority(rest);
    } else if (scheme == "dbfs" || scheme == "hdfs") {
        if (scheme == "hdfs" && rest.starts_with("//")) {
            rest.erase(0, rest.find('/', 2));
        }
        // Normalized on its own, so that `..` stops at the top of the cluster.
        rest = std::string(clusterMount) + normalName(pathFromText("/./" + rest));
    } else if (!scheme.empty()) {
        place = Place::Remote;
        name = written.substr(0, written.find_last_not_of('/') + 1);
        return;
    }

    if (startsWithDrive(rest) && !pathFromText(rest).has_root_name()) {
        std::ranges::replace(rest, '\\', '/');
        place = Place::OtherDrive;
        name = rest.substr(0, 2) + normalName(pathFromText(rest.substr(2)));
        return;
    }
    location = workingFolder / pathFromText(rest);
    name = normalName(location);
    if (isWithin(pathFromText(name), clusterMount)) {
        place = Place::Cluster;
        location = rebased(pathFromText(name), clusterMount, clusterFolder());
    }
}

} // namespace stagelight
