#include "tests/ui/Scratch.h"
#include "ui/graph/LayoutClient.h"
#include "ui/graph/LayoutProcess.h"

namespace stagelight {
namespace {

LayoutRequest chainOf(int length, QSizeF size = {100, 40}) {
    LayoutRequest graph;
    graph.nodes.resize(length, {.size = size});
    for (int node = 1; node < length; ++node) {
        graph.edges.push_back({.from = node - 1, .to = node});
    }
    return graph;
}

/// Keeps whatever it is told.
struct ListeningClient : LayoutClient {
    ListeningClient() {
        connect(this, &LayoutClient::ready, [this](const GraphLayout &layout) { layouts.push_back(layout); });
        connect(this, &LayoutClient::failed, [this](const QString &reason) { failures << reason; });
    }
    bool settles() const {
        return becomesTrue([this] { return !isWaiting(); });
    }

    std::vector<GraphLayout> layouts;
    QStringList failures;
};

TEST(Layout, AChainGoesDownWithEdgesFromBorderToBorder) {
    const GraphLayout layout = layOutNow(chainOf(3));
    ASSERT_EQ(layout.nodes.size(), 3U);
    EXPECT_EQ(layout.nodes[0], QRectF(0, 0, 100, 40));
    EXPECT_NEAR(layout.nodes[1].top(), 80, 1.5);
    EXPECT_NEAR(layout.size.height(), 200, 3);
    EXPECT_NEAR(layout.edges[0].pointAtPercent(0).y(), layout.nodes[0].bottom(), 1.5);
    EXPECT_NEAR(layout.edges[0].currentPosition().y(), layout.nodes[1].top(), 1.5);
}

TEST(Layout, ClustersHoldTheirNodesAndKeepApart) {
    LayoutRequest graph = chainOf(4);
    graph.direction = LayoutRequest::Direction::Right;
    graph.edges = {{0, 1}, {1, 3}, {2, 3}};
    const std::array clusterOf{0, 0, 1, 2};
    for (std::size_t node = 0; node < 4; ++node) {
        graph.nodes[node].cluster = clusterOf[node];
    }
    const GraphLayout layout = layOutNow(graph);
    ASSERT_EQ(layout.clusters.size(), 3U);
    for (std::size_t node = 0; node < 4; ++node) {
        EXPECT_TRUE(layout.clusters[clusterOf[node]]
                        .adjusted(0, graph.clusterTitleHeight, 0, 0)
                        .contains(layout.nodes[node]));
    }
    for (std::size_t cluster = 0; cluster < 3; ++cluster) {
        EXPECT_FALSE(layout.clusters[cluster].intersects(layout.clusters[(cluster + 1) % 3]));
    }
    EXPECT_LT(layout.nodes[0].right(), layout.nodes[1].left());
}

TEST(Layout, AnEmptyGraphHasNoSize) {
    EXPECT_TRUE(layOutNow({}).size.isEmpty());
}

TEST(Layout, AnEdgeToNowhereIsAnError) {
    LayoutRequest graph = chainOf(1);
    graph.edges.push_back({.from = 0, .to = 7});
    EXPECT_THROW(layOutNow(graph), LayoutError);
    ListeningClient client;
    client.request(graph);
    ASSERT_TRUE(client.settles());
    EXPECT_EQ(client.failures.size(), 1);
}

TEST(LayoutClient, AnswersOnlyTheLatestRequestAndThenKnowsIt) {
    ListeningClient client;
    for (int length = 1; length <= 5; ++length) {
        client.request(chainOf(length, {51, 20}));
    }
    ASSERT_TRUE(client.settles());
    ASSERT_EQ(client.layouts.size(), 1U);
    EXPECT_EQ(client.layouts[0].nodes.size(), 5U);

    client.request(chainOf(5, {51, 20}));
    EXPECT_EQ(client.layouts.size(), 2U);
}

TEST(LayoutClient, ClientsDoNotSupersedeEachOther) {
    ListeningClient one;
    ListeningClient other;
    one.request(chainOf(2, {52, 20}));
    other.request(chainOf(3, {52, 20}));
    ASSERT_TRUE(one.settles() && other.settles());
    EXPECT_EQ(one.layouts.at(0).nodes.size(), 2U);
    EXPECT_EQ(other.layouts.at(0).nodes.size(), 3U);
}

TEST(LayoutClient, CarriesOnAfterItsChildIsKilled) {
    layOutNow(chainOf(2, {53, 20}));
    LayoutProcess::shared().findChild<QProcess *>()->kill();
    ListeningClient client;
    client.request(chainOf(3, {53, 20}));
    ASSERT_TRUE(client.settles());
    EXPECT_EQ(client.layouts.size(), 1U);

    LayoutProcess::shared().findChild<QProcess *>()->kill();
    EXPECT_EQ(layOutNow(chainOf(4, {53, 20})).nodes.size(), 4U);
}

} // namespace
} // namespace stagelight
