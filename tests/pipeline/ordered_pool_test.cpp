#include "pipeline/ordered_pool.hpp"

#include <gmock/gmock.h>

namespace dnaperiod {
namespace {

TEST(OrderedPool, ATaskAsideHoldsUpOnlyItsOwnKind) {
  std::vector<int> delivered;
  std::promise<void> release;
  const std::future<void> released = release.get_future();
  const auto task = [&](int number) {
    return [&, number]() -> Delivery {
      if (number == 1) released.wait();
      return [&, number] { delivered.push_back(number); };
    };
  };
  OrderedPool pool(2);
  pool.submit_aside(task(1), 1, 2);
  pool.submit_aside(task(2), 1, 2);
  pool.submit(task(3), 0);
  pool.deliver(0, 0);
  release.set_value();
  pool.deliver_all();
  EXPECT_THAT(delivered, ::testing::ElementsAre(3, 1, 2));
}

TEST(OrderedPool, DeliversOnlyTheExcessIfAskedTo) {
  std::vector<int> delivered;
  OrderedPool pool(0);
  for (int i = 0; i < 5; ++i)
    pool.submit([&, i]() -> Delivery { return [&, i] { delivered.push_back(i); }; }, 10);
  pool.deliver_excess(4, 100);
  EXPECT_THAT(delivered, ::testing::ElementsAre(0));
  pool.deliver_excess(4, 20);
  EXPECT_THAT(delivered, ::testing::ElementsAre(0, 1, 2));
}

TEST(OrderedPool, MapsEachNumberOnceAndInOrder) {
  for (const std::size_t count : {0, 1, 7, 8, 100}) {
    std::vector<std::size_t> squares;
    map_in_order(
        3, count, 7, [](std::size_t i) { return i * i; }, [&](std::size_t one) { squares.push_back(one); });
    ASSERT_EQ(squares.size(), count);
    for (std::size_t i = 0; i < count; ++i) EXPECT_EQ(squares[i], i * i);
  }
}

}  // namespace
}  // namespace dnaperiod
