// Rounds from q = 2^13 to p = 2^10, four coefficients a cycle: (x + h1) mod q >> 3.
//
// The input has 16-bit lanes, whose top three bits are ignored. The output is packed, 10 bits a
// coefficient. The memories are as for saber_mul.

`default_nettype none

module saber_round (
    input  wire        clk,
    input  wire        reset,
    input  wire        start,
    input  wire [ 2:0] polynomials,  // 1 to 4, and steady while busy
    output wire        busy,
    output wire [ 7:0] in_address,
    input  wire [63:0] in_data,
    output wire        out_write,
    output reg  [ 7:0] out_address,
    output wire [63:0] out_data
);

`ifdef FAULT_NO_H1
  localparam [12:0] H1 = 0;
`else
  localparam [12:0] H1 = 4;
`endif

  wire [39:0] rounded;

  genvar k;
  generate
    for (k = 0; k < 4; k = k + 1) begin : lane
      wire [12:0] sum = in_data[16*k+:13] + H1;
      wire        unused = &{sum[2:0], in_data[16*k+13+:3]};
      assign rounded[10*k+:10] = sum[12:3];
    end
  endgenerate

  reg  [  8:0] next_word;
  reg          is_reading;
  reg          has_data;

  // Forty bits come in each cycle, and a word goes out whenever 64 have gathered.
  reg  [ 63:0] pending;
  reg  [  5:0] pending_bits;
  wire [127:0] gathered = {64'd0, pending} | {88'd0, rounded} << pending_bits;
  wire [  6:0] gathered_bits = pending_bits + 7'd40;

  assign busy = is_reading || has_data;
  assign in_address = next_word[7:0];
  assign out_write = has_data && gathered_bits[6];
  assign out_data = gathered[63:0];

  always @(posedge clk) begin
    if (reset || !busy) begin
      is_reading <= start && !reset;
      {has_data, next_word, pending, pending_bits, out_address} <= 0;
    end else begin
      if (next_word + 9'd1 == {polynomials, 6'd0}) is_reading <= 0;
      next_word <= next_word + 9'd1;
      has_data  <= is_reading;
      if (has_data) begin
        pending <= out_write ? gathered[127:64] : gathered[63:0];
        pending_bits <= gathered_bits[5:0];
      end
      if (out_write) out_address <= out_address + 8'd1;
    end
  end

endmodule
