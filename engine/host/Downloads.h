#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace stagelight {

/// What came of asking for a URL.
struct Fetched {
    std::filesystem::path file; ///< Holds the bytes, unless there is an error. For reading only.
    std::string location;       ///< Where redirects led.
    int status = 0;             ///< HTTP's, if the server answered.
    std::string contentType;
    std::string error;     ///< The server's reason for a status that is not a success, or why there is none.
    std::string errorPage; ///< What the server sent with such a status.
    std::string remedy;    ///< For the error, as a hint.

    /// All that the server sent.
    std::string bytes() const;
};

/// The URLs that a program can read. Tasks use it too, so it is thread-safe.
class Downloads {
public:
    static constexpr std::string_view timedOut = "timed out";

    virtual ~Downloads() = default;

    /// A URL gives the same throughout a run. A lack of consent is an error like any other.
    /// `patience` shortens the time-out, in seconds.
    virtual Fetched get(const std::string &url, std::optional<double> patience = {}) = 0;
    /// Makes a file known to every task by a name, as `addFile` does.
    virtual void share(const std::string &name, const std::string &path) = 0;
    virtual std::optional<std::string> shared(const std::string &name) = 0;
};

/// Whether it starts with http:// or https://.
bool isWebUrl(std::string_view text);
/// The last part of its path.
std::string fileNameOfUrl(std::string_view url);

/// What a server has answered to one request.
struct Reply {
    int status = 0;
    std::string reason;
    std::string contentType;
    std::int64_t size = -1;
    std::string redirect;    ///< An absolute URL.
    bool leavesHost = false; ///< The redirect is to another host or port, or gives up encryption.
    std::string error;       ///< Set unless the whole answer arrived.
};

/// Is given each piece of a reply's body, and an empty one now and then while none comes. It may throw.
using ReceiveBytes = std::function<void(const Reply &head, std::string_view bytes)>;
/// Makes one GET request, following no redirect, and gives up after so many seconds of silence.
using UrlTransport =
    std::function<Reply(const std::string &url, double timeOut, const ReceiveBytes &receive)>;

} // namespace stagelight
