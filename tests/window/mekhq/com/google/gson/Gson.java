package com.google.gson;

/** Stands for a library that MekHQ has in another version than SDS's. */
public final class Gson {
  /** A method that SDS's version lacks, as this lacks all of SDS's. */
  public String owner() {
    return "MekHQ";
  }
}
