#include <Arduino.h>
#include <EEPROM.h>
#include <SPI.h>
#include <Wire.h>
#include <avr/sleep.h>

uint8_t EEMEM stored = 41;

void setup() {
  Serial.begin(115200);
  Serial.println(F("A line that is longer than the sixty-four bytes of the transmit buffer."));
  Serial.println(3.14159, 3);
  EEPROM.write(100, eeprom_read_byte(&stored) + 1);
  Serial.println(EEPROM.read(100));
  pinMode(2, INPUT_PULLUP);
  Serial.println(digitalRead(2));
  Serial.println(analogRead(A0));
  analogWrite(9, 100);
  SPI.begin();
  Serial.println(SPI.transfer(0));
  Wire.begin();
  Wire.beginTransmission(0x3c);
  Serial.println(Wire.endTransmission() != 0 ? "nobody there" : "answered");
}

void loop() {
  static uint8_t rounds;
  const unsigned long before = millis();
  delay(100);
  Serial.println((millis() - before + 5) / 10 * 10);
  if (++rounds < 3) return;
  while (Serial.available()) Serial.write(toupper(Serial.read()));
  Serial.flush();
  cli();
  sleep_mode();
}
