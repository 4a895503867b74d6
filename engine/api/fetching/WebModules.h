#pragma once

#include "engine/library/Fetching.h"
#include "engine/library/python/Objects.h"

/// Python's ways to read a URL: `urllib` and `requests`.
namespace stagelight::web {

/// A module by its dotted name, or Unbound.
Value urllibModule(std::string_view name);
Value requestsModule(std::string_view name);

/// Raises urllib's exception if the download fails.
Fetched fetchAsUrllib(const std::string &url, std::optional<double> patience = {});
/// A dict or pairs as `a=1&b=2`. With `spreadsLists`, a list gives one field per item.
std::string encodeQuery(const Value &fields, bool spreadsLists);
/// A server is sent nothing but what the user has seen, so only a User-Agent is allowed, and not sent.
void checkHeaders(const Value &headers);
/// The argument `timeout`, in seconds.
std::optional<double> patienceAt(const Call &call, std::size_t index);
/// What its Content-Type names, or nothing.
std::string charsetOf(const Fetched &fetched);
/// A response's `headers`, of which the cache keeps Content-Type and Content-Length.
Value makeHeaders(const Fetched &fetched);

} // namespace stagelight::web
