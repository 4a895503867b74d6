#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Runs programs against a transport that connects to nothing, with a cache of the test's own.
class Fetching : public ProgramFixture {
protected:
    struct Page {
        std::string body;
        Reply reply{.status = 200, .contentType = "text/plain"};
    };

    static constexpr const char *url = "http://books.test/tide.txt";
    static constexpr const char *reader =
        "from urllib.request import urlopen\nprint(urlopen('http://books.test/tide.txt').read().decode())";

    Fetching() {
        setenv("XDG_DATA_HOME", (folder / "home").c_str(), 1);
        request.fetching.allowsAll = true;
    }
    ~Fetching() override { unsetenv("XDG_DATA_HOME"); }

    std::string fetch(const std::string &text) {
        request.text = text;
        last = {.source = SourceFile(request.path, text)};
        const auto serve = [this](const std::string &address, double, const ReceiveBytes &receive) {
            asked.push_back(address);
            const Page page = pages.contains(address) ? pages.at(address)
                                                      : Page{"gone", {.status = 404, .reason = "Not Found"}};
            receive(page.reply, page.body);
            return page.reply;
        };
        runProgram(request,
                   {.sink = [&](trace::Update update) { trace::apply(last, std::move(update)); },
                    .traces = true,
                    .workingFolder = folder,
                    .connections = {.transport = serve}},
                   StopSignal());
        return printed(last) + (last.failure ? last.failure->describe(last.source, last.operators) : "");
    }

    std::map<std::string, Page> pages{{url, {"ebb\nflöw"}}};
    std::vector<std::string> asked;
    trace::Trace last;
};

TEST_F(Fetching, EveryWayOfReadingAUrlSharesOneDownload) {
    EXPECT_EQ(fetch(std::string("u = '") + url + R"('
import os, urllib.request, requests
from pyspark import SparkFiles
urllib.request.urlretrieve(u, 'copy.txt')
dbutils.fs.mv('file:' + os.getcwd() + '/copy.txt', 'dbfs:/data/copy.txt')
print(sc.textFile('dbfs:/data/copy.txt').collect(), dbutils.fs.ls('/data')[0].name)
with urllib.request.urlopen(u) as page:
    print(page.status, page.readline())
page = requests.get(u)
print(page, page.text[4:])
page.encoding = 'utf-8'
print(page.text[4:])
sc.addFile(u)
print(sc.range(1).map(lambda n: open(SparkFiles.get('tide.txt')).read(3)).collect())
)"),
              "['ebb', 'flöw'] copy.txt\n200 b'ebb\\n'\n<Response [200]> flÃ¶w\nflöw\n['ebb']\n");
    request.path = "program.scala";
    EXPECT_EQ(fetch(std::string("import scala.io.Source\nimport org.apache.spark.SparkFiles\nval u = \"") +
                    url +
                    "\"\nprintln(Source.fromURL(u).getLines.toList)\nsc.addFile(u)\nprintln(sc.textFile("
                    "SparkFiles.get(\"tide.txt\")).count())"),
              "List(ebb, flöw)\n2\n");
    EXPECT_THAT(asked, ElementsAre(url));
}

TEST_F(Fetching, NothingIsAskedForWithoutConsentOrInAPreview) {
    request.mode = RunRequest::Mode::Preview;
    EXPECT_EQ(fetch(reader), "");
    EXPECT_THAT(last.notices.at(0).message, HasSubstr("A preview fetches nothing"));
    request.mode = RunRequest::Mode::Run;
    request.fetching = {.agreed = {std::string(url) + "?other"}};
    EXPECT_THAT(fetch(reader), AllOf(HasSubstr(url), HasSubstr("--allow-network")));
    EXPECT_THAT(asked, IsEmpty());
}

TEST_F(Fetching, ARedirectNeedsConsentAgainOnlyForAnotherHost) {
    pages = {{url, {"", {.status = 302, .redirect = "http://books.test/moved"}}},
             {"http://books.test/moved",
              {"", {.status = 302, .redirect = "http://mirror.test/a", .leavesHost = true}}},
             {"http://mirror.test/a", {"there"}}};
    request.fetching = {.agreed = {url}};
    EXPECT_THAT(fetch(reader), HasSubstr("redirect to http://mirror.test/a"));
    EXPECT_THAT(asked, ElementsAre(url, "http://books.test/moved"));
    request.fetching.agreed.emplace_back("http://mirror.test/a");
    EXPECT_EQ(fetch(reader), "there\n");
}

TEST_F(Fetching, ACopyServesOfflineAndPreviewsUntilItIsRefreshed) {
    fetch(reader);
    const trace::Luck first = last.luck;
    pages[url].body = "new";
    request.fetching = {};
    EXPECT_EQ(fetch(reader), "ebb\nflöw\n");
    EXPECT_THAT(last.notices.at(0).message, HasSubstr("a copy fetched on 20"));
    request.mode = RunRequest::Mode::Preview;
    fetch(std::string(reader) + "\nsc.parallelize(urlopen('" + url + "').readlines())");
    EXPECT_EQ(last.previews.at(0).count, 2);
    EXPECT_EQ(asked.size(), 1);

    request.mode = RunRequest::Mode::Run;
    request.fetching = {.allowsAll = true, .refreshesAll = true};
    EXPECT_EQ(fetch(reader), "new\n");
    pages.clear();
    EXPECT_EQ(fetch(reader), "new\n");
    EXPECT_THAT(last.notices.at(0).message, HasSubstr("could not be refreshed"));
    request.luck = first;
    EXPECT_EQ(fetch(reader), "ebb\nflöw\n") << "a rerun reads what its run read";
    EXPECT_EQ(asked.size(), 3);
}

TEST_F(Fetching, AFailureIsNeverCached) {
    request.conf["spark.stagelight.downloadLimit"] = "0.001";
    const std::vector<std::pair<Page, std::string>> failures{
        {{"half", {.status = 200, .error = "cut off"}}, "URLError: <urlopen error cut off>"},
        {{"part", {.status = 206, .reason = "Partial Content"}}, "HTTP Error 206"},
        {{"no", {.status = 503, .reason = "Busy"}}, "HTTPError: HTTP Error 503: Busy"},
        {{std::string(1001, 'x')}, "larger than the limit"},
        {{"", {.status = 302, .redirect = url}}, "more than 10 times"},
        {{"", {.status = 302, .redirect = "ftp://books.test/a"}}, "cannot be fetched"}};
    for (const auto &[page, message] : failures) {
        pages[url] = page;
        EXPECT_THAT(fetch(reader), HasSubstr(message));
        EXPECT_TRUE(std::filesystem::is_empty(folder / "home/stagelight/downloads")) << message;
    }
}

TEST_F(Fetching, ADamagedCopyCountsAsNone) {
    fetch(reader);
    const std::filesystem::path copy = last.downloads.at(0).file;
    request.fetching = {};
    std::ofstream(copy) << "cut";
    EXPECT_THAT(fetch(reader), HasSubstr("not agreed"));
    for (const char *label : {"", "[1]", "{\"copy\": 3}", "\xff"}) {
        std::ofstream(copy.parent_path().parent_path() / "current.json") << label;
        EXPECT_THAT(fetch(reader), HasSubstr("not agreed"));
    }
}

TEST_F(Fetching, ProgramsCatchFailuresUnderTheirUsualNames) {
    EXPECT_EQ(fetch(R"(import requests, urllib.request, urllib.error
page = requests.get('http://books.test/none', params={'q': 'a b'})
print(page.status_code, page.ok, page.text)
try:
    page.raise_for_status()
except requests.exceptions.RequestException as error:
    print(error)
try:
    urllib.request.urlopen('http://books.test/none')
except urllib.error.URLError as error:
    print(error.code))"),
              "404 False gone\n404 Client Error: Not Found for url: http://books.test/none?q=a+b\n404\n");
}

TEST_F(Fetching, OnlyPlainRequestsForWebUrlsAreMade) {
    for (const char *call :
         {"urlopen('ftp://books.test/a')", "urlopen('http://books.test/a\\nb')",
          "urlopen('http://books.test/' + 'a' * 2000)", "urlopen('http://books.test/a', b'data')",
          "requests.post('http://books.test/a')",
          "requests.get('http://books.test/a', headers={'X-Note': 'b'})",
          "requests.get('http://books.test/a', verify=False)"}) {
        EXPECT_THAT(fetch(std::string("import requests\nfrom urllib.request import urlopen\n") + call),
                    HasSubstr("Not in Stagelight"))
            << call;
    }
    EXPECT_THAT(asked, IsEmpty());
}

TEST_F(Fetching, DbUtilsWorksOnTheClustersFolder) {
    EXPECT_EQ(fetch(R"(fs = dbutils.fs
fs.put('/a/one.txt', 'tide')
fs.cp('/a', 'dbfs:/b', True)
fs.mv('/b/one.txt', '/c/')
print(fs.head('/c/one.txt', 2), [f.path for f in fs.ls('/') if f.isDir()], fs.rm('/a', True), fs.rm('/a')))"),
              "Wrote 4 bytes.\nti ['dbfs:/a/', 'dbfs:/b/', 'dbfs:/c/'] True False\n");
}

} // namespace
} // namespace stagelight
