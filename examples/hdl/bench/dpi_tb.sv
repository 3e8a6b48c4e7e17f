// Checks both blocks against the library, through DPI-C, on operands that it makes as it runs. The
// multiplier must also match the model hw-mac256 in every register, in every cycle.

module dpi_tb;
  import saber_pkg::*;

  localparam int RANDOM_ROWS = 2;

  harness h ();

  Block mul_q, add_round;
  Model model;
  string label;
  int rows = 0, cycles = 0, roundings = 0;

  // ---- Operands ----

  function automatic bytes_t filled(int size, octet_t value);
    bytes_t bytes = new[size];
    foreach (bytes[i]) bytes[i] = value;
    return bytes;
  endfunction

  function automatic bytes_t random(int size);
    bytes_t bytes = new[size];
    foreach (bytes[i]) bytes[i] = 8'($urandom);
    return bytes;
  endfunction

  // Any sign, with any magnitude up to 5. That takes in negative zero.
  function automatic bytes_t random_secret(int terms);
    bytes_t s = random(128 * terms);
    foreach (s[i]) {s[i][6:4], s[i][2:0]} = {3'($urandom_range(5)), 3'($urandom_range(5))};
    return s;
  endfunction

  // 1,024 lanes that count up from `first`.
  function automatic bytes_t ramp(int first);
    bytes_t bytes = new[2048];
    for (int i = 0; i < 1024; i++) {bytes[2*i+1], bytes[2*i]} = 16'(first + i);
    return bytes;
  endfunction

  // ---- Checks ----

  // The design's counterpart of a register of the model.
  function automatic bit [63:0] probe(string name, bit [7:0] lane);
    case (name)
      "phase": return 64'(h.mul.phase);
      "term": return 64'(h.mul.term);
      "count": return 64'(h.mul.count);
      "a": return 64'(h.mul.a);
      "multiples": return 64'(h.mul.multiples[13*lane+:13]);
      "secret": return 64'(h.mul.secret[4*lane+:4]);
      "acc": return 64'(h.mul.acc[lane]);
      "out": return 64'(h.mul.out_data[16*lane+:16]);
      default: $fatal(1, "the design has no register %s", name);
    endcase
  endfunction

  function automatic void check_registers();
    foreach (model.registers[r]) begin
      string name = model.registers[r];
      for (int lane = 0; lane < model.lanes[name]; lane++) begin
        bit [63:0] got = probe(name, 8'(lane)), expected = model.read(name, lane);
        if (got != expected)
          $fatal(1, "%s, cycle %0d: %s[%0d] is %0h, but the model has %0h", label, h.cycle,
                 name, lane, got, expected);
      end
    end
  endfunction

  function automatic void check_output(bytes_t out);
    for (int word = 0; word < out.size() / 8; word++) begin
      if (h.out_memory[word] !== saber_word(out, word))
        $fatal(1, "%s: word %0d is %h, but the library has %h", label, word, h.out_memory[word],
               saber_word(out, word));
    end
  endfunction

  // ---- Cases ----

  task automatic multiply(string name, bytes_t a, bytes_t s);
    label = {"mul-q ", name};
    foreach (h.in_memory[word]) h.in_memory[word] = saber_word(a, word);
    foreach (h.s_memory[word]) h.s_memory[word] = saber_word(s, word);
    h.launch(0, a.size() / 416);
    model.load(a, s);
    check_registers();
    while (h.busy) begin
      h.tick();
      model.step();
      check_registers();
    end
    if (model.busy()) $fatal(1, "%s: the design finished before the model", label);

    mul_q.set_operand("a", a);
    mul_q.set_operand("s", s);
    check_output(mul_q.run());
    rows++;
    cycles += h.cycle;
  endtask

  task automatic round(string name, bytes_t in);
    label = {"add-round ", name};
    foreach (h.in_memory[word]) h.in_memory[word] = saber_word(in, word);
    h.launch(1, in.size() / 512);
    while (h.busy) h.tick();

    add_round.set_operand("in", in);
    check_output(add_round.run());
    roundings++;
  endtask

  initial begin
    mul_q = new("mul-q");
    add_round = new("add-round");
    model = new("hw-mac256");
    h.power_on();

    multiply("8191 by -5", filled(4 * 416, 8'hff), filled(4 * 128, 8'hdd));
    multiply("8191 by -0", filled(416, 8'hff), filled(128, 8'h88));
    for (int terms = 1; terms <= 4; terms++) begin
      repeat (RANDOM_ROWS) multiply("at random", random(416 * terms), random_secret(terms));
    end

    // Every 13-bit value, and then lanes whose spare bits are random too.
    for (int first = 0; first < 8192; first += 1024) begin
      round($sformatf("from %0d", first), ramp(first));
    end
    for (int count = 1; count <= 4; count++) round("at random", random(512 * count));

    $display("passed: %0d rows, %0d cycles in lockstep, %0d roundings", rows, cycles, roundings);
    mul_q.free();
    add_round.free();
    model.free();
    $finish;
  end
endmodule
