// The band's kernel. It is included once for each instruction set and for the GPU, inside a namespace that
// has their Row and its functions.

/// Computes a block's rows from its first, and returns the last.
PORTABLE inline Row fill_block(Band::Block& block, Row row, const Code* unit, std::uint64_t codes) {
  const UnitWindow window = window_at(unit);
  const int length = block.length;
  for (int i = 0; i < Band::kRows && i < length; ++i, codes >>= 8) {
    row = next_row(row, window, i, static_cast<Code>(codes));
    store_row(row, block.rows[i + 1].data());
  }
  return row;
}

PORTABLE inline Band::Stop advance_band(Band::State& state, const Strand& whole_strand, Watch& kept_watch) {
  constexpr unsigned kMiddleLanes = 0x03C0;
  constexpr int kCleanBlocks = 3;  // of matches in a row, after which the band is not needed
  // Copies, since a store of bytes might otherwise change them.
  const Strand strand = whole_strand;
  Watch watch = kept_watch;
  const Code* codes = state.ring->codes();
  const auto turn = static_cast<std::int32_t>(state.ring->turn());
  std::size_t count = state.count;
  std::size_t wanted = state.wanted;
  Band::Block* block = &state.blocks[count];
  Position at = state.from.position + Band::kRows * static_cast<Position>(count);
  int best = state.best;
  std::int32_t phase = block->phase;
  Row row = load_row(block->rows[0].data());

  int clean_blocks = 0;
  Band::Stop stop = Band::Stop::kAtEnd;
  while (stop == Band::Stop::kAtEnd && at < strand.bounds().end) {
    const Position rows = std::min(Band::kRows, strand.bounds().end - at);
    block->length = static_cast<std::uint8_t>(rows);
    row = fill_block(*block, row, codes + phase, strand.eight_codes(at));
    const auto [highest, lanes] = best_lanes(row);
    const Position penalty = best + kMatchBonus * rows - highest;
    const bool is_centred = (lanes & kMiddleLanes) != 0;
    const int lane = std::countr_zero(is_centred ? lanes & kMiddleLanes : lanes);
    block->best_lane = static_cast<std::uint8_t>(lane);

    // The scores come down by what the block before this one showed, so the next row need not wait.
    const int lowering = best + kMatchBonus * static_cast<int>(rows) - kTopScore;
    row = lowered(row, lowering);
    best = highest - lowering;
    ++block;
    ++count;
    block->shift = 0;
    phase += static_cast<std::int32_t>(rows);
    phase -= phase >= turn ? turn : 0;
    if (!is_centred) {
      block->shift = static_cast<std::int8_t>(lane - kMiddleLane);
      row = shifted(row, lane - kMiddleLane);
      phase = static_cast<std::int32_t>(
          state.ring->in_turn(state.ring->in_turn(phase + turn + lane - kMiddleLane)));
    }
    block->phase = phase;
    store_row(row, block->rows[0].data());

    const auto [is_better, is_alive] = watch.note(strand.rival_cost_of_few({at, at + rows}), rows, penalty);
    wanted = is_better ? count : wanted;
    clean_blocks = (clean_blocks + 1) * int{penalty == 0};
    at += rows;
    watch.surprise = std::max<Position>(0, watch.surprise + 16 * penalty - watch.usual_penalty);
    if (watch.surprise_limit != 0 && watch.surprise > 16 * watch.surprise_limit)
      stop = Band::Stop::kSurprised;
    if (count == Band::kBlocks || clean_blocks >= (count + 64 > Band::kBlocks ? 1 : kCleanBlocks))
      stop = Band::Stop::kPaused;
    if (!is_alive) stop = Band::Stop::kDropped;
  }
  state.count = count;
  state.wanted = wanted;
  state.best = best;
  kept_watch = watch;
  return stop;
}
