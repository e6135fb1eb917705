#include "arrays/seeds/piece_search.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "arrays/seeds/seed_search.hpp"

namespace dnaperiod::arrays {
namespace {

/// A tile on its record.
struct Place {
  std::size_t piece;
  Interval own;
  Interval context;

  Tile tile() const {
    return {
        static_cast<Position>(context.length()),
        {static_cast<Position>(own.start - context.start), static_cast<Position>(own.end - context.start)}};
  }
};

std::vector<Place> lay_out(const PieceBatch& batch, Position max_lag, std::uint64_t tile_length) {
  std::vector<Place> places;
  for (std::size_t i = 0; i < batch.pieces().size(); ++i) {
    Piece part = batch.pieces()[i];
    const std::uint64_t end = part.own.end;
    for (; part.own.start < end; part.own.start = part.own.end) {
      part.own.end = part.own.start + std::min(end - part.own.start, tile_length);
      places.push_back({i, part.own, part.within(tile_context(max_lag))});
    }
  }
  return places;
}

/// Adds a tile's chains to those of its piece, in which it starts at `origin`.
void sort_out(const std::vector<Chain>& all, const Tile& tile, Position origin, PieceChains& chains) {
  for (const Chain& chain : all) {
    std::vector<Chain>& kind = chain.may_grow_outside(tile.safe()) ? chains.open : chains.seeds;
    kind.emplace_back(chain).range = chain.range.shifted(origin - tile.own.start);
  }
}

/// Settles all that it can, since the cutter has only one thread.
void close_inner_chains(const Tile& piece, PieceChains& chains) {
  std::vector<Chain> open = std::exchange(chains.open, {});
  join_chains(open);
  for (const Chain& chain : open) {
    Chain in_text = chain;
    in_text.range = chain.range.shifted(piece.own.start);
    if (in_text.may_grow_outside(piece.safe())) {
      chains.open.push_back(chain);
    } else if (chain.is_seed()) {
      chains.seeds.push_back(chain);
    }
  }
  sort_by_territory(chains.seeds);
}

}  // namespace

Context tile_context(Position max_lag) {
  return {static_cast<std::uint64_t>(max_lag + Tile::kContext), Tile::kContext};
}

std::vector<SearchedPiece> search_pieces(const PieceBatch& batch, Position max_lag, GpuSeedSearch* gpu) {
  const std::vector<Place> places =
      lay_out(batch, max_lag, gpu != nullptr ? GpuSeedSearch::kTileLength : UINT64_MAX);
  std::vector<Tile> tiles(places.size());
  std::ranges::transform(places, tiles.begin(), &Place::tile);
  const auto fill = [&](std::size_t i, std::span<Word> words) {
    batch.copy(places[i].piece, places[i].context, words);
  };
  std::vector<std::optional<std::vector<Chain>>> found(places.size());
  if (gpu != nullptr && !tiles.empty()) found = gpu->find(tiles, fill);

  std::optional<SeedSearch> search;
  std::vector<Word> buffer;
  std::vector<SearchedPiece> searched(batch.pieces().size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto& [piece, own, context] = places[i];
    if (!found[i]) {
      if (!search) search.emplace(max_lag);
      found[i] = search->find(batch.read(piece, context, buffer), tiles[i]);
    }
    const auto origin = static_cast<Position>(own.start - batch.pieces()[piece].own.start);
    sort_out(*std::exchange(found[i], {}), tiles[i], origin, searched[piece].chains);
  }
  for (std::size_t i = 0; i < searched.size(); ++i) {
    const Piece& piece = batch.pieces()[i];
    close_inner_chains(Place{i, piece.own, piece.within(tile_context(max_lag))}.tile(), searched[i].chains);
    std::vector<Word> words(words_for(piece.own.length()));
    batch.copy(i, piece.own, words);
    searched[i].sequence = {std::move(words), piece.own.length()};
  }
  return searched;
}

}  // namespace dnaperiod::arrays
